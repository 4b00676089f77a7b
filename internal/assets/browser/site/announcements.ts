// The host's notice and the freeze reach a page that stays open all lesson, such as the editor's.

import { drawCountdowns, startCountdowns } from "../public/countdown";
import { PATIENCE_MS, refresh, request, sleep } from "./regions";

const POLL_MS = 30_000;

export async function keepAnnouncing(region: HTMLElement): Promise<never> {
  startCountdowns(region);
  let askedAt = Date.now();
  for (;;) {
    await sleep(250);
    drawCountdowns(region);
    const deadline = Number(region.querySelector<HTMLElement>("[data-deadline]")?.dataset.deadline);
    const hasJustEnded = askedAt < deadline && deadline <= Date.now();
    if (document.hidden || (Date.now() - askedAt < POLL_MS && !hasJustEnded)) continue;
    askedAt = Date.now();
    refresh(await request(`/announcements?lang=${document.documentElement.lang}`, PATIENCE_MS.poll), region.id);
  }
}
