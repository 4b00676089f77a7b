// Countdowns. The server says how long is left, since a classroom's clocks are often wrong.

import { t } from "messages:public.script";
import { setText } from "../lib/dom";

/** Starts the countdowns of a page that has just arrived. */
export function startCountdowns(root: ParentNode): void {
  for (const element of root.querySelectorAll<HTMLElement>("[data-ms-left]")) {
    element.dataset.deadline = String(Date.now() + Number(element.dataset.msLeft));
  }
  drawCountdowns(root);
}

export function drawCountdowns(root: ParentNode): void {
  for (const element of root.querySelectorAll<HTMLElement>("[data-deadline]")) {
    setText(element, describe(Math.ceil((Number(element.dataset.deadline) - Date.now()) / 1000)));
  }
}

function describe(seconds: number): string {
  if (seconds <= 0) return t("public.script.starting");
  const days = Math.floor(seconds / 86_400);
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return days > 0 ? t("public.script.days", { days, clock }) : clock;
}
