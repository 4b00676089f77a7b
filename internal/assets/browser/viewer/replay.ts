// A match as a function of time. Time is in ticks, and has a fraction between them.

import { t } from "messages:viewer";
import type { Field, ForfeitEvent, Frame, GoalEvent, Match, Place, PlayerId, Point, Score, Side } from "./data";
import { between, distance, KICK_OFF_TAKER, TICKS_PER_SECOND } from "./field";

export interface Player {
  at: Point;
  /** In units a second. */
  velocity: Point;
  /** How far it has run, which moves its legs. */
  stride: number;
  sprinting: boolean;
  /** The share that is left, in a league that has stamina. */
  stamina?: number;
}

/** A frame, ready to draw. */
export interface Scene extends Record<Side, Player[]> {
  ball: readonly [x: number, y: number, z: number];
  owner: PlayerId | null;
  /** Which way the ball lies from its carrier, as a unit vector; zero when it is loose. */
  carry: Point;
}

/** Long enough for the whole arc of most lobs. */
const TRAIL_TICKS = 12;
/** The camera looks at the ball's mean place over this many ticks before and after. */
const FOCUS_TICKS = 14;
/** Frames are rounded, so a speed taken from two of them can be this much too high. */
const SPEED_ERROR = 0.15;

export class Replay {
  /** A match that was played from a position starts at that position's tick. */
  readonly firstTick: number;
  readonly lastTick: number;
  readonly goals: GoalEvent[];
  readonly forfeits: ForfeitEvent[];
  private readonly scenes: Scene[] = [];
  /** Who takes each kick-off, by tick. */
  private readonly kickOffs = new Map<number, Side | null>();

  constructor(
    readonly match: Match,
    readonly frames: Frame[],
  ) {
    this.firstTick = frames[0]?.tick ?? 0;
    this.lastTick = this.firstTick + frames.length - 1;
    this.goals = match.events.filter((event) => event.type === "goal");
    this.forfeits = match.events.filter((event) => event.type === "forfeit");
    for (const event of match.events) if (event.type === "kickoff") this.kickOffs.set(event.tick, event.side);
    for (const frame of frames) {
      const previous = this.kickOffs.has(frame.tick) ? undefined : this.scenes.at(-1);
      this.scenes.push(sceneOf(frame, previous, match.field));
    }
  }

  /** The two sides' names always differ: a team that plays itself is told apart by version, or else by side. */
  name(side: Side): string {
    const { home, away } = this.match;
    const called = ({ name, teamId, version }: Match[Side]): string => {
      if (!teamId || home.teamId !== away.teamId) return name;
      return version ? t("viewer.own_version", { version }) : t("viewer.own_draft");
    };
    const name = called(this.match[side]);
    if (called(home) !== called(away)) return name;
    return side === "home" ? t("viewer.as_home", { name }) : t("viewer.as_away", { name });
  }

  goalAt(tick: number): GoalEvent | undefined {
    return this.goals.find((goal) => goal.tick === tick);
  }

  scoreAt(tick: number): Score {
    const toCome = (side: Side): number => this.goals.filter((goal) => goal.side === side && goal.tick > tick).length;
    return { home: this.match.score.home - toCome("home"), away: this.match.score.away - toCome("away") };
  }

  /** How far through the match a tick is, from 0 to 1. */
  shareAt(tick: number): number {
    return (tick - this.firstTick) / Math.max(this.lastTick - this.firstTick, 1);
  }

  /** Whether play runs from one tick to a later one with no kick-off between. */
  inOnePassage(from: number, to: number): boolean {
    return !this.goals.some(({ tick }) => tick >= from && tick < to);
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
  trailAt(tick: number): Place[] {
    const trail: Place[] = [];
    for (
      let past = tick;
      past >= Math.max(this.firstTick, tick - TRAIL_TICKS) && !this.kickOffs.has(past + 1);
      past--
    ) {
      const { ball, owner } = this.after(past);
      trail.push(ball);
      if (owner) break;
    }
    // A goal's own tick is followed by a kick-off, and still has its trail.
    return trail.length === 0 && tick > this.firstTick && this.goalAt(tick) ? this.trailAt(tick - 1) : trail;
  }

  /** The x for a camera to look at. It follows the ball smoothly, and cuts at a kick-off. */
  focusAt(time: number): number {
    const now = Math.floor(time);
    const first = (this.goals.findLast(({ tick }) => tick < now)?.tick ?? this.firstTick - 1) + 1;
    const last = this.goals.find(({ tick }) => tick >= now)?.tick ?? this.lastTick;
    let [sum, weights] = [0, 0];
    for (let tick = now - FOCUS_TICKS; tick <= now + FOCUS_TICKS; tick++) {
      const weight = Math.max(0, FOCUS_TICKS - Math.abs(tick - time));
      sum += weight * this.after(Math.min(Math.max(tick, first), last)).ball[0];
      weights += weight;
    }
    return sum / weights;
  }

  private after(tick: number): Scene {
    const scene = this.scenes[tick - this.firstTick];
    if (!scene) throw new RangeError(`the replay has no tick ${tick}`);
    return scene;
  }

  /** No frame holds a kick-off itself, but in its first tick a player moves only 0.08 and the ball's place is known. */
  private before(tick: number): Scene {
    const side = this.kickOffs.get(tick);
    if (side === undefined) return this.after(Math.max(tick - 1, this.firstTick));
    const { length, width } = this.match.field;
    const [ball, owner] = [[length / 2, width / 2, 0] as const, side && { side, player: KICK_OFF_TAKER }];
    return { ...this.after(tick), ball, owner, carry: carryOf(owner, ball, undefined) };
  }
}

function sceneOf(frame: Frame, previous: Scene | undefined, field: Field): Scene {
  const team = (side: Side): Player[] =>
    frame[side].map(([x, y, stamina], number) => {
      const { at, stride } = previous?.[side][number] ?? { at: [x, y] as const, stride: number };
      const step = distance(at, [x, y]);
      return {
        at: [x, y],
        velocity: [(x - at[0]) * TICKS_PER_SECOND, (y - at[1]) * TICKS_PER_SECOND],
        stride: stride + step,
        sprinting: step * TICKS_PER_SECOND > field.runSpeed + SPEED_ERROR,
        stamina: field.stamina && stamina !== undefined ? stamina / field.stamina : undefined,
      };
    });
  const { owner } = frame;
  const ball = [frame.ball[0], frame.ball[1], frame.ball[2] ?? 0] as const;
  return { ball, owner, carry: carryOf(owner, ball, previous), home: team("home"), away: team("away") };
}

/** A carried ball is exactly under its carrier. It is drawn ahead, swinging round as the carrier turns. */
function carryOf(owner: PlayerId | null, ball: Place, previous: Scene | undefined): Point {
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
  const mix = (a: number, b: number): number => a + (b - a) * share;
  const team = (side: Side): Player[] =>
    from[side].map((player, number) => {
      const next = to[side][number] ?? player;
      return {
        ...player,
        at: between(player.at, next.at, share),
        velocity: between(player.velocity, next.velocity, share),
        stride: mix(player.stride, next.stride),
      };
    });
  return {
    owner: from.owner,
    ball: [mix(from.ball[0], to.ball[0]), mix(from.ball[1], to.ball[1]), mix(from.ball[2], to.ball[2])],
    carry: between(from.carry, to.carry, share),
    home: team("home"),
    away: team("away"),
  };
}
