// The score above the pitch, and the banner over it.

import { t } from "messages:viewer";
import { el, fill, setText } from "../lib/dom";
import type { GoalEvent, Side } from "./data";
import { clockAt } from "./field";
import type { Replay } from "./replay";
import { kit, type Part, type Showing, whenChanged } from "./widgets";

export function scoreboard({ replay, playback, spoilers }: Showing): Part {
  const team = (side: Side): Part => {
    const name = replay.name(side);
    const forfeit = replay.forfeits.find((event) => event.side === side);
    const flag = el("span", { class: "viewer-flag" }, t("viewer.forfeited"));
    return {
      element: el(
        "div",
        { class: `viewer-team ${side}` },
        kit(side),
        el("bdi", { title: name }, name),
        forfeit && flag,
      ),
      update: () => flag.toggleAttribute("hidden", !spoilers && playback.tick < (forfeit?.tick ?? 0)),
    };
  };
  const [home, away] = [team("home"), team("away")];
  const score = el("strong", { class: "viewer-score" });
  const clock = el("span", { class: "viewer-clock" });
  return {
    element: el(
      "div",
      { class: "viewer-scoreboard" },
      home.element,
      el("div", { class: "viewer-tally" }, score, clock),
      away.element,
    ),
    update() {
      const goals = replay.scoreAt(playback.tick);
      setText(score, `${goals.home} – ${goals.away}`);
      setText(clock, clockAt(playback.over ? playback.tick + 1 : playback.tick));
      home.update?.();
      away.update?.();
    },
  };
}

export function banner({ replay, playback }: Showing): Part {
  const element = el("div", { class: "viewer-banner", role: "status" });
  const show = (kind: string, headline: string, detail: string): void =>
    fill(element, el("div", { class: kind }, el("strong", {}, headline), el("span", {}, detail)));
  const update = whenChanged(
    () => (playback.over ? "over" : replay.goalAt(playback.tick)),
    (moment) => {
      if (moment === "over") show("viewer-result", t("viewer.full_time"), describeResult(replay));
      else if (moment) show(moment.side, t("viewer.goal"), describeScorer(replay, moment));
      else fill(element);
    },
  );
  return { element, update };
}

export function describeScorer(replay: Replay, { side, kicker }: GoalEvent): string {
  if (!kicker) return replay.name(side);
  const who = { team: replay.name(kicker.side), player: kicker.player };
  return kicker.side === side ? t("viewer.scorer", who) : t("viewer.own_goal", who);
}

export function describeResult(replay: Replay): string {
  const { winner } = replay.match;
  if (!winner) return t("viewer.drawn");
  const team = replay.name(winner);
  return replay.forfeits.length > 0 ? t("viewer.won_by_forfeit", { team }) : t("viewer.won", { team });
}
