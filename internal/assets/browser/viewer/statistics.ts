// The whole match in numbers.

import { t } from "messages:viewer";
import { el } from "../lib/dom";
import type { Side, Stats } from "./data";
import { card, kit, type Part, type Showing } from "./widgets";

export function statistics({ replay }: Showing): Part {
  const { stats, score, field } = replay.match;
  const row = (label: string, value: (stats: Stats, side: Side) => number, unit = ""): HTMLElement => {
    const total = value(stats.home, "home") + value(stats.away, "away");
    const cell = (side: Side): HTMLElement => {
      const amount = value(stats[side], side);
      const element = el("td", { class: side }, `${amount}${unit}`);
      element.style.setProperty("--share", `${total && (100 * amount) / total}%`);
      return element;
    };
    return el("tr", {}, cell("home"), el("th", { scope: "row" }, label), cell("away"));
  };
  const team = (side: Side): HTMLElement =>
    el("th", { scope: "col", class: side, title: replay.name(side) }, kit(side), replay.name(side));
  // Rounding each share could give 101% in all.
  const homePercent = Math.round(100 * stats.home.possession);
  const percent = { home: homePercent, away: stats.away.possession && 100 - homePercent };

  const table = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, team("home"), el("td"), team("away"))),
    el(
      "tbody",
      {},
      row(t("viewer.stats.goals"), (_, side) => score[side]),
      row(t("viewer.stats.possession"), (_, side) => percent[side], "%"),
      row(t("viewer.stats.shots"), ({ shots }) => shots),
      field.crossbar !== undefined && row(t("viewer.stats.over"), ({ overTheBar }) => overTheBar),
      field.box && row(t("viewer.stats.saves"), ({ saves }) => saves),
      row(t("viewer.stats.passes"), ({ passes, kickedAhead, overTheBar }) => passes - kickedAhead - overTheBar),
      row(t("viewer.stats.completed"), ({ passesCompleted }) => passesCompleted),
      Boolean(stats.home.kickedAhead || stats.away.kickedAhead) &&
        row(t("viewer.stats.kicked_ahead"), ({ kickedAhead }) => kickedAhead),
      row(t("viewer.stats.tackles"), ({ tackles }) => tackles),
      ...(field.stamina
        ? [
            row(t("viewer.stats.first_touches_lost"), ({ firstTouchesLost }) => firstTouchesLost),
            row(t("viewer.stats.sprinted"), ({ sprinted }) => Math.round(sprinted)),
          ]
        : []),
    ),
  );
  return { element: card("statistics", t("viewer.stats.title"), table) };
}
