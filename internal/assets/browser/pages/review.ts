// The review page: fetches the trial match, starts a comparison in place, and follows it to its verdict.

import { t } from "messages:site.script";
import { setText } from "../lib/dom";
import { type Answer, byId, fieldsOf, PATIENCE_MS, refresh, report, request, sleep, wasLost } from "../site/regions";
import { mountViewer } from "../viewer/viewer";

const POLL_MS = 1000;

/** The longest cooldown that Compare sits out, and how often, since the team's agent may take the next turn first. */
const BRIEF_WAIT_MS = 3000;
const WAITS = 3;

async function start(source: string, fields: URLSearchParams): Promise<Answer> {
  for (let waits = 0; ; waits++) {
    const answer = await request(source, PATIENCE_MS.save, fields);
    if (!answer.retryAfterMs || answer.retryAfterMs > BRIEF_WAIT_MS || waits === WAITS) return answer;
    await sleep(answer.retryAfterMs);
  }
}

async function follow(source: string, status: string | undefined): Promise<void> {
  while (status === "running") {
    await sleep(POLL_MS);
    const answer = await request(source, PATIENCE_MS.poll);
    if (wasLost(answer)) continue; // the comparison outlasts a restart
    report(answer, "comparison");
    status = answer.page.getElementById("comparison")?.dataset.status;
  }
}

async function showTrial(trial: HTMLElement): Promise<void> {
  if (trial.dataset.source) {
    trial.querySelector(".empty-pitch span")?.replaceChildren(t("site.script.playing"));
    const answer = await request(trial.dataset.source, PATIENCE_MS.match);
    // The match may show that the code forfeits, or that it cannot load.
    refresh(answer, "decision", "forfeits", "findings");
    if (answer.page.getElementById("decision") && !answer.page.getElementById("trial")) byId("evidence").remove();
    else report(answer, "trial");
  }
  const stage = trial.querySelector<HTMLElement>("[data-viewer]");
  const { match, frames, trace, link } = stage?.dataset ?? {};
  if (stage) mountViewer(stage, { mode: "compact", loop: false, match, frames, trace, link });
}

const trial = document.getElementById("trial");
const trialShown = trial && showTrial(trial);

const { source, status } = document.getElementById("comparison")?.dataset ?? {};
if (source) {
  byId("comparison").addEventListener("submit", async (event) => {
    event.preventDefault();
    const pressed = event.submitter as HTMLButtonElement;
    pressed.disabled = true;
    setText(pressed, t("site.script.playing"));
    await trialShown; // a team plays one thing at a time
    const answer = await start(source, fieldsOf(event.target as HTMLFormElement, pressed));
    report(answer, "comparison");
    await follow(source, answer.page.getElementById("comparison")?.dataset.status);
  });
  void follow(source, status);
}
