// Pages that update themselves. The server renders #live, and gives it data-live="SECONDS" for as long as it may change.

import { localizeTimes } from "../site/times";
import { startCountdowns } from "./countdown";
import { morph } from "./morph";

const PATIENCE_MS = 15_000;

/** Fetches a page's #live, ready to be shown, or gives null if the server does not answer with one. */
export async function fetchRegion(url: string): Promise<HTMLElement | null> {
  const html = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.text())
    .catch(() => "");
  const region = new DOMParser().parseFromString(html, "text/html").getElementById("live");
  if (region) {
    localizeTimes(region);
    startCountdowns(region);
  }
  return region;
}

/** Keeps the region up to date while it asks for that and the tab is visible. It has data-stale while that fails. */
export async function keepFresh(region: HTMLElement): Promise<never> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * Number(region.dataset.live ?? 1)));
    if (!region.dataset.live || document.hidden) continue;
    const url = location.href;
    const fresh = await fetchRegion(url);
    if (url !== location.href) continue;
    if (fresh) morph(region, fresh);
    else region.dataset.stale = "";
  }
}
