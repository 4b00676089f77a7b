// Types for a Football Code Arena bot. They are global: keep this file beside the bot, and import nothing.
//
//   JavaScript:  /** @param {View} view  @returns {Decision} */
//                function decide(view) { ... }
//   TypeScript:  function decide(view: View): Decision { ... }

/** A position in field units, or a velocity in units a second. */
interface Vec {
  x: number;
  y: number;
}

/** The ball's position or velocity. */
interface BallVec extends Vec {
  /** Height, or upward speed. Only in silver. */
  z?: number;
}

interface Player {
  pos: Vec;
  vel: Vec;
  /** 0 to 100; running faster than 4 spends it. From bronze up. */
  stamina?: number;
}

interface Ball {
  pos: BallVec;
  vel: BallVec;
  /** null while the ball is loose. */
  owner: { side: "me" | "opp"; player: number } | null;
}

/** The match as your team sees it. x is mirrored, so you always attack x = field.length. A fresh copy each tick. */
interface View {
  /** From 0 to ticksTotal - 1. */
  tick: number;
  ticksTotal: number;
  /** Seconds in a tick. */
  dt: number;
  /** Needed only to read events and replays, which are not mirrored. */
  side: "home" | "away";
  score: { me: number; opp: number };
  /** goalY holds the y of the two posts, lower first. */
  field: { length: number; width: number; goalY: [number, number] };
  /** league is "wood", "bronze" or "silver". */
  rules: { league: string; squad: number };
  /** A player's index is its number in orders and in ball.owner. */
  me: { players: Player[] };
  opp: { players: Player[] };
  ball: Ball;
}

/** Run towards a point, and stop on it. */
interface MoveOrder {
  player: number;
  move: Vec & {
    /** 0 to 6; 4 if missing. From bronze up. */
    speed?: number;
  };
}

/** Kick towards a point, with a power from 0 to 100. Only the ball's owner can. */
interface KickOrder {
  player: number;
  kick: {
    x: number;
    y: number;
    power: number;
    /** The upward speed, 0 to 16; 0 if missing. Only in silver. */
    lift?: number;
  };
}

/** An order lasts one tick. A player without one brakes. */
type Order = MoveOrder | KickOrder;

/** What decide returns: at most one order for each player. */
interface Decision {
  orders: Order[];
}

declare const arena: {
  /** The ops that you may still spend in this tick, and in the match. Running out of either forfeits. */
  opsLeft(): { tick: number; match: number };
  /** Marks on the replay for this tick, in the view's coordinates, seen by your team only. color is a CSS colour. */
  draw: {
    line(x1: number, y1: number, x2: number, y2: number, color?: string): void;
    circle(x: number, y: number, radius: number, color?: string): void;
    text(x: number, y: number, text: unknown, color?: string): void;
  };
};

// The rest is declared as the DOM library declares it, so that a project may load both.

/** Logs are seen by your team only. */
interface Console {
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
  debug(...values: unknown[]): void;
  assert(condition?: boolean, ...values: unknown[]): void;
}
declare var console: Console;

interface Performance {
  /** Milliseconds that follow the tick and the ops spent, and so are the same on every machine. */
  now(): number;
}
declare var performance: Performance;

declare function structuredClone<T>(value: T): T;
