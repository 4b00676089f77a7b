// The numbers that every league shares, and sums on the pitch.

import type { Field, Point, Side } from "./data";

export const TICKS_PER_SECOND = 10;
/** The player who takes the kick-off after a goal. */
export const KICK_OFF_TAKER = 4;
/** A free ball rolls its speed divided by this. */
export const FRICTION = 0.7;
export const MAX_KICK_SPEED = 20;

/** Converts a point of one side's own view to the absolute coordinates of a replay. */
export function fromView({ length }: Field, side: Side, x: number, y: number): Point {
  return [side === "home" ? x : length - x, y];
}

export function between(from: Point, to: Point, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** The match clock at a tick, as in 1:07. */
export function clockAt(tick: number): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
