// The banner and the list of versions on the team page, kept up to date while it is in view.

import { t } from "messages:site.script";
import type { Draft } from "./draft";
import { byId, failure, PATIENCE_MS, refresh, request, sleep, tell, wasLost } from "./regions";

const POLL_MS = 4000;

/** Polls for ever. Nothing else on the page waits for it. */
export async function watchStanding(draft: Draft): Promise<never> {
  async function poll(): Promise<void> {
    const answer = await request(draft.inLeague("/team/standing"), PATIENCE_MS.poll);
    const fresh = answer.page.getElementById("standing")?.dataset;
    if (!fresh) {
      tell("contact", "warning", ...(wasLost(answer) ? [t("site.script.out_of_touch")] : failure(answer)));
      return;
    }
    byId("contact").replaceChildren();
    if (fresh.live !== byId("standing").dataset.live) document.querySelector(".done")?.remove();
    refresh(answer, "standing", "versions");
    await draft.notice(fresh.draft ?? "");
  }

  for (;;) {
    await Promise.race([sleep(POLL_MS), new Promise((resolve) => (document.onvisibilitychange = resolve))]);
    if (!document.hidden) await poll().catch(reportError);
  }
}
