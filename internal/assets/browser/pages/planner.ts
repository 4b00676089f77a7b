// The form for a new tournament: an estimate that follows the form, and a start in the browser's own time zone.

import { byId, fieldsOf, PATIENCE_MS, refresh, request } from "../site/regions";

/** Teams publish while the form is open, so it asks again this often even if nothing is changed. */
const RECHECK_MS = 5000;
const TYPING_PAUSE_MS = 200;

const form = byId<HTMLFormElement>("planner");
const start = byId<HTMLInputElement>("at");
const again = byId<HTMLButtonElement>("estimate-again");
let timer = 0;

function estimateIn(milliseconds: number): void {
  clearTimeout(timer);
  timer = setTimeout(estimate, milliseconds);
}

async function estimate(): Promise<void> {
  estimateIn(RECHECK_MS);
  if (document.hidden) return;
  const fields = fieldsOf(form);
  const answer = await request(again.formAction, PATIENCE_MS.poll, fields);
  if (String(fields) !== String(fieldsOf(form))) return; // a later request is on its way
  refresh(answer, "forecast", "teams");
  form.toggleAttribute("data-stale", answer.status !== 200);
}

/** Uses the offset on the day of the start, since the clocks may change before then. */
function noteZone(): void {
  const minutes = -(start.value ? new Date(start.value) : new Date()).getTimezoneOffset();
  const zone = (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  byId<HTMLInputElement>("zone").value = zone;
  byId("zone-name").textContent = zone;
}

form.addEventListener("input", () => {
  noteZone();
  estimateIn(TYPING_PAUSE_MS);
});
form.addEventListener("submit", noteZone);

byId("shortcuts").addEventListener("click", ({ target }) => {
  const top = Number((target as HTMLElement).dataset.top);
  if (Number.isNaN(top)) return;
  let ticked = 0;
  for (const box of form.querySelectorAll<HTMLInputElement>("[name=team]")) {
    box.checked = top === Infinity || ("published" in box.dataset && ticked++ < top);
  }
  estimateIn(0);
});

// After Back or a reload the browser fills the form in again, and the estimate must follow.
addEventListener("pageshow", () => estimateIn(TYPING_PAUSE_MS));
[again.hidden, byId("shortcuts").hidden] = [true, false];
noteZone();
