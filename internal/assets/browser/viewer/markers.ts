// Short-lived signs of what has just happened: a word where a tackle or a save was made, and a goal's celebration.

import { t } from "messages:viewer";
import type { Camera } from "./camera";
import type { Field, GoalEvent, Side, Vec } from "./data";
import { lightNet } from "./goals";
import { KITS, LIME, type Pen, patch, scatter, write } from "./pen";
import type { Replay } from "./replay";

export interface Marker {
  tick: number;
  /** Whose colours it has. */
  side: Side;
  at: Vec;
  text: string;
}

const CONFETTI = 90;

/** Every marker of a match, in order. */
export function markersOf({ match }: Replay): Marker[] {
  const tackles = match.events.flatMap((event) =>
    event.type === "tackle"
      ? [{ tick: event.tick, side: event.side, at: event.pos, text: t("viewer.marker.tackle") }]
      : [],
  );
  const words: Record<string, string> = {
    saved: t("viewer.marker.saved"),
    blocked: t("viewer.marker.blocked"),
  };
  const stops = match.kicks.flatMap(({ outcome, endTick, end, side }): Marker[] => {
    const text = words[outcome];
    return text ? [{ tick: endTick, side: side === "home" ? "away" : "home", at: end, text }] : [];
  });
  return [...stops, ...tackles].sort((a, b) => a.tick - b.tick);
}

/** Draws a marker whose age has got from 0 to 1. If it may not move, it is only its word. */
export function drawMarker(pen: Pen, camera: Camera, { side, at, text }: Marker, age: number, moves: boolean): void {
  const spot = camera.project(at.x, at.y);
  const size = Math.max(1.35 * spot.scale, 11);
  const kit = KITS[side];
  pen.save();
  if (moves) {
    pen.globalAlpha = (1 - age) ** 2;
    patch(pen, camera, spot, size * (1.4 + 2.4 * Math.sqrt(age)));
    pen.strokeStyle = "#ffffff";
    pen.lineWidth = size * 0.18;
    pen.stroke();
    pen.globalAlpha = Math.min(1, 4 * (1 - age));
  }
  pen.font = `700 ${size}px system-ui, sans-serif`;
  const half = pen.measureText(text).width / 2 + 0.55 * size;
  const x = Math.min(Math.max(spot.x, half), camera.width - half);
  const above = spot.y - size * (camera.upright ? 4.6 : 3.2);
  const y = above > size ? above : spot.y + 2.6 * size;
  pen.beginPath();
  pen.roundRect(x - half, y - 0.78 * size, 2 * half, 1.56 * size, size * (side === "home" ? 0.78 : 0.2));
  pen.fillStyle = kit.shirt;
  pen.fill();
  pen.strokeStyle = kit.trim;
  pen.lineWidth = size * 0.09;
  pen.stroke();
  pen.fillStyle = kit.number;
  write(pen, text, [x, y], size);
  pen.restore();
}

/** Lights the net in the scorers' colour. */
export function drawScoredNet(pen: Pen, camera: Camera, field: Field, goal: GoalEvent): void {
  pen.fillStyle = `${KITS[goal.side].shirt}99`;
  lightNet(pen, camera, field, goal.side === "home" ? field.length : 0);
}

/** A burst from the goal mouth, as it is when the celebration has got from 0 to 1. */
export function drawConfetti(pen: Pen, camera: Camera, goal: GoalEvent, progress: number): void {
  const colours = [KITS[goal.side].shirt, "#ffffff", KITS[goal.side].shirt, LIME];
  const inward = goal.side === "home" ? -1 : 1;
  const spread = 1 - (1 - progress) ** 3;
  pen.save();
  pen.globalAlpha = Math.min(1, 3 * (1 - progress));
  for (let piece = 0; piece < CONFETTI; piece++) {
    const angle = (scatter(piece, 0) - 0.5) * 2.8;
    const range = (3 + 20 * scatter(piece, 1)) * spread;
    const height = (1 + 6 * scatter(piece, 2)) * (spread - 0.8 * progress ** 2);
    const [x, y] = [goal.pos.x + inward * range * Math.cos(angle), goal.pos.y + range * Math.sin(angle)];
    const spot = camera.project(x, y, height);
    const flutter = Math.sin(piece + progress * 14);
    pen.fillStyle = colours[piece % colours.length] ?? LIME;
    pen.fillRect(spot.x, spot.y, 0.6 * spot.scale, 0.5 * spot.scale * flutter);
  }
  pen.restore();
}
