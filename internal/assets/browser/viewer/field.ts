// The wood league's numbers, as far as a replay needs them.

import type { Point, Side } from "./data";

export const LENGTH = 60;
export const WIDTH = 40;
export const GOAL_TOP = 16;
export const GOAL_BOTTOM = 24;
export const CENTRE: Point = [LENGTH / 2, WIDTH / 2];
export const TICKS_PER_SECOND = 10;
/** The player who takes the kick-off after a goal. */
export const KICK_OFF_TAKER = 4;
/** A free ball rolls its speed divided by this. */
export const FRICTION = 0.7;
export const MAX_KICK_SPEED = 20;

/** Converts a point of one side's own view to the absolute coordinates of a replay. */
export function fromView(side: Side, x: number, y: number): Point {
  return [side === "home" ? x : LENGTH - x, y];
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
