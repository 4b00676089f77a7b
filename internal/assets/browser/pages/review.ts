// The review page: starts a comparison in place, and follows it to its verdict.

import { byId, fieldsOf, refresh, report, request, sleep } from "../site/regions";

const POLL_MS = 1000;

async function follow(source: string, status: string | undefined): Promise<void> {
  while (status === "running") {
    await sleep(POLL_MS);
    const answer = await request(source);
    if (answer.status === 0 || answer.status >= 500) continue; // the comparison outlasts a restart
    refresh(answer, "comparison");
    status = answer.page.getElementById("comparison")?.dataset.status;
  }
}

const { source, status } = document.getElementById("comparison")?.dataset ?? {};
if (source) {
  byId("comparison").addEventListener("submit", async (event) => {
    event.preventDefault();
    const pressed = event.submitter as HTMLButtonElement;
    pressed.disabled = true;
    const answer = await request(source, fieldsOf(event.target as HTMLFormElement, pressed));
    report(answer, "comparison");
    await follow(source, answer.page.getElementById("comparison")?.dataset.status);
  });
  void follow(source, status);
}
