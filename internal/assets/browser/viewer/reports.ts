// Why a team forfeited and, for its owner, what its bot reported.

import { t } from "messages:viewer";
import { el } from "../lib/dom";
import { grouped } from "../lib/text";
import type { BotReport, ForfeitEvent, Side } from "./data";
import type { Replay } from "./replay";
import { card, logLine, type Part, type Showing, tickButton } from "./widgets";

export function forfeitNotice({ replay, playback, spoilers }: Showing, { side, tick, reason }: ForfeitEvent): Part {
  const causes: Record<string, string> = {
    exception: t("viewer.forfeit.exception"),
    ops: t("viewer.forfeit.ops"),
    memory: t("viewer.forfeit.memory"),
    stack: t("viewer.forfeit.stack"),
    timeout: t("viewer.forfeit.timeout"),
  };
  // A projector is often logged in as someone, whose error text is not for the room.
  const error = spoilers ? replay.match.bots?.[side]?.error : undefined;
  const file = error?.file ? `${error.file} ` : "";
  const place = error?.line
    ? `${file}${t("viewer.forfeit.place", { line: error.line, column: error.column ?? 1 })}\n`
    : "";
  const element = el(
    "div",
    { class: "viewer-forfeit" },
    el(
      "p",
      {},
      el("strong", {}, t("viewer.event.forfeit", { team: replay.name(side) })),
      tickButton(playback, tick),
      el("span", {}, causes[reason] ?? reason),
      replay.forfeits.length > 1 && replay.forfeits.at(-1)?.side === side && el("span", {}, bothForfeited(replay)),
    ),
    error && el("pre", { tabindex: 0 }, error.file && `${error.file}: `, place, error.message),
    Boolean(error?.view) &&
      el(
        "details",
        {},
        el("summary", {}, t("viewer.forfeit.view")),
        el("pre", { tabindex: 0, class: "viewer-view" }, viewAsText(error?.view)),
      ),
  );
  return { element, update: () => element.toggleAttribute("hidden", !spoilers && playback.tick < tick) };
}

function bothForfeited({ match }: Replay): string {
  return match.winner ? t("viewer.forfeit.both") : t("viewer.forfeit.both_at_once");
}

/** JSON that can be pasted into a test, with each innermost object on one line. */
function viewAsText(view: unknown): string {
  return JSON.stringify(view, null, 2).replace(/[{[][^{}[\]]*[}\]]/g, (inner) => inner.replace(/\s*\n\s*/g, " "));
}

export function botReport({ replay, playback }: Showing, side: Side, { ops, warnings, logs }: BotReport): Part {
  const warningItems = warnings.map(({ message, count, firstTick, player }) =>
    el(
      "li",
      { class: "notice warning" },
      el("div", {}, message),
      el(
        "div",
        { class: "cluster hint" },
        tickButton(playback, firstTick),
        player !== null && player >= 0 && el("span", {}, t("viewer.report.player", { player })),
        el("span", {}, t("viewer.report.times", { count })),
      ),
    ),
  );
  const element = card(
    "report",
    t("viewer.report.title", { team: replay.name(side) }),
    el("p", { class: "hint" }, t("viewer.report.ops", { total: grouped(ops.total), peak: grouped(ops.peak) })),
    warnings.length > 0
      ? el("ul", { class: "stack" }, ...warningItems)
      : el("p", { class: "hint" }, t("viewer.report.no_warnings")),
    logs.length > 0 &&
      el(
        "details",
        {},
        el("summary", {}, t("viewer.report.logs")),
        el("ol", { class: "viewer-logs", tabindex: 0 }, ...logs.map((log) => logLine(log))),
      ),
  );
  return { element };
}
