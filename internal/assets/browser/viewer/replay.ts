// A match as a function of time. Time is in ticks, and has a fraction between them.

import { t } from "messages:viewer";
import type { ForfeitEvent, Frame, GoalEvent, Match, Point, Score, Side } from "./data";
import { between, CENTRE, distance, KICK_OFF_TAKER } from "./field";
import { type Kick, kicksOf } from "./kicks";

/** A frame, ready to draw. */
export interface Scene extends Frame {
  /** Which way the ball lies from its carrier, as a unit vector; zero when it is loose. */
  carry: Point;
}

const TRAIL_TICKS = 9;

export class Replay {
  readonly lastTick: number;
  readonly goals: GoalEvent[];
  readonly forfeits: ForfeitEvent[];
  readonly kicks: Kick[];
  private readonly scenes: Scene[] = [];
  /** Who takes each kick-off, by tick. */
  private readonly kickOffs = new Map<number, Side | null>();

  constructor(
    readonly match: Match,
    readonly frames: Frame[],
  ) {
    this.lastTick = frames.length - 1;
    this.goals = match.events.filter((event) => event.type === "goal");
    this.forfeits = match.events.filter((event) => event.type === "forfeit");
    for (const event of match.events) if (event.type === "kickoff") this.kickOffs.set(event.tick, event.side);
    for (const frame of frames) {
      const previous = this.kickOffs.has(frame.tick) ? undefined : this.scenes.at(-1);
      this.scenes.push({ ...frame, carry: carryOf(frame, previous) });
    }
    this.kicks = kicksOf(match.events, this.after(this.lastTick).ball);
  }

  /** A team that plays itself is told apart by version. */
  name(side: Side): string {
    const { name, teamId, version } = this.match[side];
    if (!teamId || this.match.home.teamId !== this.match.away.teamId) return name;
    return version ? t("viewer.own_version", { version }) : t("viewer.own_draft");
  }

  goalAt(tick: number): GoalEvent | undefined {
    return this.goals.find((goal) => goal.tick === tick);
  }

  scoreAt(tick: number): Score {
    return this.goals.findLast((goal) => goal.tick <= tick)?.score ?? { home: 0, away: 0 };
  }

  /** At a whole time, the state at the end of that tick. Nobody glides back to a kick-off. */
  sceneAt(time: number): Scene {
    const tick = Math.floor(time);
    if (tick === this.lastTick || this.kickOffs.has(tick + 1)) return this.after(tick);
    return blend(this.after(tick), this.after(tick + 1), time - tick);
  }

  /** At a whole time, the state that the bots were shown in that tick: one tick behind sceneAt. */
  sceneSeenAt(time: number): Scene {
    const tick = Math.floor(time);
    return blend(this.before(tick), this.after(tick), time - tick);
  }

  /** Where the loose ball was in the ticks up to this one, latest first, back to the kick. */
  trailAt(tick: number): Point[] {
    const trail: Point[] = [];
    for (let past = tick; past >= Math.max(0, tick - TRAIL_TICKS) && !this.kickOffs.has(past + 1); past--) {
      const { ball, owner } = this.after(past);
      trail.push(ball);
      if (owner) break;
    }
    // A goal's own tick is followed by a kick-off, and still has its trail.
    return trail.length === 0 && tick > 0 && this.goalAt(tick) ? this.trailAt(tick - 1) : trail;
  }

  private after(tick: number): Scene {
    const scene = this.scenes[tick];
    if (!scene) throw new RangeError(`the replay has no tick ${tick}`);
    return scene;
  }

  /** No frame holds a kick-off itself, but in its first tick a player moves only 0.08 and the ball's place is known. */
  private before(tick: number): Scene {
    const side = this.kickOffs.get(tick);
    if (side === undefined) return this.after(tick - 1);
    const frame = { ...this.after(tick), ball: CENTRE, owner: side && { side, player: KICK_OFF_TAKER } };
    return { ...frame, carry: carryOf(frame, undefined) };
  }
}

/** A carried ball is exactly under its carrier. It is drawn ahead, swinging round as the carrier turns. */
function carryOf({ owner, ball }: Frame, previous: Scene | undefined): Point {
  if (!owner) return [0, 0];
  const forward: Point = [owner.side === "home" ? 1 : -1, 0];
  if (!previous) return forward;
  const step: Point = [ball[0] - previous.ball[0], ball[1] - previous.ball[1]];
  const kept = previous.owner?.side === owner.side && previous.owner.player === owner.player;
  const lean: Point = kept ? [previous.carry[0] + 2 * step[0], previous.carry[1] + 2 * step[1]] : [-step[0], -step[1]]; // just won: on the side that it came from
  const length = distance([0, 0], lean);
  return length > 0 ? [lean[0] / length, lean[1] / length] : forward;
}

function blend(from: Scene, to: Scene, share: number): Scene {
  const team = (side: Side): Point[] =>
    from[side].map((point, player) => between(point, to[side][player] ?? point, share));
  return {
    ...from,
    ball: between(from.ball, to.ball, share),
    carry: between(from.carry, to.carry, share),
    home: team("home"),
    away: team("away"),
  };
}
