// Pages that update themselves. The server renders #live, and gives it data-live="SECONDS" for as long as it may change.

import { PATIENCE_MS, refresh, request, sleep } from "../site/regions";

/** Keeps the region up to date while it asks for that and the tab is visible. It has data-stale while that fails. */
export async function keepFresh(region: HTMLElement): Promise<never> {
  for (;;) {
    await sleep(1000 * Number(region.dataset.live ?? 1));
    if (!region.dataset.live || document.hidden) continue;
    const url = location.href;
    const answer = await request(url, PATIENCE_MS.poll);
    if (url !== location.href) continue;
    refresh(answer, region.id);
    region.toggleAttribute("data-stale", !answer.page.getElementById(region.id));
  }
}
