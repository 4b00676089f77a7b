// What became of each kick.

import type { KickEvent, MatchEvent, Point } from "./data";
import { FRICTION, GOAL_BOTTOM, GOAL_TOP, LENGTH, WIDTH } from "./field";

export interface Kick {
  event: KickEvent;
  /** "completed" and "lost" are passes. */
  outcome: "goal" | "shot" | "completed" | "lost";
  /** Where the ball was next taken, went in, or lay at the end. */
  end: Point;
  receiver?: number;
}

export function kicksOf(events: MatchEvent[], finalBall: Point): Kick[] {
  const kicks: Kick[] = [];
  let rolling: Kick | undefined;
  for (const event of events) {
    if (event.type === "kick") {
      rolling = { event, outcome: isShot(event) ? "shot" : "lost", end: finalBall };
      kicks.push(rolling);
    } else if (rolling && (event.type === "control" || event.type === "goal")) {
      rolling.end = [event.pos.x, event.pos.y];
      if (event.side === rolling.event.side) {
        if (event.type === "goal") rolling.outcome = "goal";
        else if (rolling.outcome === "lost" && event.player !== rolling.event.player) {
          rolling.outcome = "completed";
          rolling.receiver = event.player;
        }
      }
      rolling = undefined;
    }
  }
  return kicks;
}

/** Whether the ball, untouched, would enter the opponent's goal. It cannot roll far enough to bounce off an end first. */
function isShot({ side, pos, vel }: KickEvent): boolean {
  const [ahead, speed] = side === "home" ? [LENGTH - pos.x, vel.x] : [pos.x, -vel.x];
  if (speed / FRICTION <= ahead) return false;
  const unbounced = Math.abs(pos.y + (vel.y * ahead) / speed);
  const y = unbounced > WIDTH ? 2 * WIDTH - unbounced : unbounced;
  return y >= GOAL_TOP && y <= GOAL_BOTTOM;
}
