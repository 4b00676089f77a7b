// The list of what happened.

import { t } from "messages:viewer";
import { button, el, fill } from "../lib/dom";
import type { Kick, MatchEvent, Side } from "./data";
import { clockAt } from "./field";
import type { Replay } from "./replay";
import { describeResult, describeScorer } from "./scoreboard";
import { card, chooser, kit, type Part, type Showing, whenChanged } from "./widgets";

type Filter = "goals" | "highlights" | "all";

interface Entry {
  event: MatchEvent;
  text: string;
  /** The narrowest filter that shows it. */
  filter: Filter;
  side?: Side;
}

export function eventList({ replay, playback }: Showing): Part {
  const kicks = new Map(replay.match.kicks.map((kick) => [kick.tick, kick]));
  const rows = replay.match.events
    .flatMap((event) => describe(replay, event, kicks.get(event.tick)) ?? [])
    .map(({ event, text, filter, side }) => {
      const tick = Math.min(event.tick, replay.lastTick);
      const row = button(
        { "data-type": event.type, title: t("viewer.tick", { tick }) },
        () => playback.stopAt(tick),
        el("time", {}, clockAt(event.tick)),
        side ? kit(side) : el("span"),
        el(
          "span",
          {},
          side && !("score" in event) && el("span", { class: "visually-hidden" }, `${replay.name(side)}: `),
          text,
        ),
        "score" in event && el("b", {}, `${event.score.home}–${event.score.away}`),
      );
      return { tick, filter, row, item: el("li", {}, row) };
    });

  const list = el("ol");
  let shown = rows;
  const show = (chosen: Filter): void => {
    shown = rows.filter(({ filter }) => chosen === "all" || filter === "goals" || filter === chosen);
    fill(list, ...shown.map(({ item }) => item));
    update();
  };
  const update = whenChanged(
    () => shown.findLast(({ tick }) => tick <= playback.tick),
    (current) => {
      for (const { row } of rows) row.removeAttribute("aria-current");
      current?.row.setAttribute("aria-current", "true");
      // Follows play within the list alone, and not from under the reader's pointer.
      if (current && !list.matches(":hover")) list.scrollTop = current.item.offsetTop - list.clientHeight / 2;
    },
  );
  show("highlights");

  const filters = chooser<Filter>(
    [
      ["highlights", t("viewer.event.highlights")],
      ["goals", t("viewer.event.goals")],
      ["all", t("viewer.event.all")],
    ],
    show,
  );
  return { element: card("events", t("viewer.event.title"), filters, list), update };
}

function describe(replay: Replay, event: MatchEvent, kick: Kick | undefined): Entry | undefined {
  const entry = (filter: Filter, text: string, side?: Side): Entry => ({ event, filter, text, side });
  switch (event.type) {
    case "goal":
      return entry("goals", `${t("viewer.goal")} ${describeScorer(replay, event)}`, event.side);
    case "forfeit":
      return entry("goals", t("viewer.event.forfeit", { team: replay.name(event.side) }), event.side);
    case "end":
      return entry("goals", `${t("viewer.full_time")} · ${describeResult(replay)}`);
    case "kickoff":
      return entry(event.side ? "all" : "goals", t("viewer.event.kickoff"), event.side ?? undefined);
    case "drill":
      return entry("goals", t("viewer.event.drill", { tick: event.tick }));
    case "tackle":
      return entry("highlights", t("viewer.event.tackle", { player: event.player, from: event.from }), event.side);
    case "control":
      if (event.caught) return entry("highlights", t("viewer.event.caught", { player: event.player }), event.side);
      return entry("all", t("viewer.event.control", { player: event.player }), event.side);
    case "kick":
      return kick && entry(kick.shot || kick.outcome === "over" ? "highlights" : "all", describeKick(kick), event.side);
    default:
      return undefined; // a type from a later release
  }
}

function describeKick({ player, shot, outcome, receiver }: Kick): string {
  if (shot && outcome === "saved") return t("viewer.event.saved", { player });
  if (outcome === "blocked") return t("viewer.event.blocked", { player });
  if (outcome === "over") return t("viewer.event.over", { player });
  if (shot) return t("viewer.event.shot", { player });
  if (outcome === "collected") return t("viewer.event.ahead", { player });
  if (outcome === "completed" && receiver !== undefined) return t("viewer.event.pass", { player, receiver });
  return t("viewer.event.kick", { player });
}
