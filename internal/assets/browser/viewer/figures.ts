// What moves on the pitch: players, the ball, its trail, and confetti.

import { type GoalEvent, type Point, SIDES, type Side } from "./data";
import { distance } from "./field";
import type { Scene } from "./replay";
import { circle, KITS, line, type Pen, write } from "./surface";

const SHADOW = "#00140a59";
const CONFETTI = 90;

/** In pitch units, but never so small that a number cannot be read. */
export function playerRadius(pixel: number): number {
  return Math.max(1.15, 8 * pixel);
}

export function drawFigures(pen: Pen, pixel: number, scene: Scene, trail: Point[]): void {
  const radius = playerRadius(pixel);
  const ballRadius = radius * 0.48;
  const reach = radius + ballRadius * 0.7;
  const ball: Point = [scene.ball[0] + scene.carry[0] * reach, scene.ball[1] + scene.carry[1] * reach];
  const { owner } = scene;
  const carrier = owner && scene[owner.side][owner.player];

  if (!owner) drawTrail(pen, [ball, ...trail], ballRadius);
  for (const side of SIDES) {
    for (const [player, at] of scene[side].entries()) if (at !== carrier) drawPlayer(pen, side, player, at, radius);
  }
  if (owner && carrier) {
    circle(pen, carrier, radius * 1.6);
    pen.fillStyle = "#ffffff38";
    pen.fill();
    pen.strokeStyle = "#ffffff";
    pen.lineWidth = radius * 0.11;
    pen.stroke();
    drawPlayer(pen, owner.side, owner.player, carrier, radius);
  }
  drawBall(pen, ball, ballRadius);
}

/** Home is round and away is square. */
function drawPlayer(pen: Pen, side: Side, player: number, at: Point, radius: number): void {
  const outline = ([x, y]: Point): void => {
    const half = side === "home" ? radius : radius * 0.92;
    pen.beginPath();
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, side === "home" ? half : half * 0.28);
  };
  const kit = KITS[side];
  outline([at[0] + radius * 0.14, at[1] + radius * 0.26]);
  pen.fillStyle = SHADOW;
  pen.fill();
  outline(at);
  pen.fillStyle = kit.shirt;
  pen.fill();
  pen.strokeStyle = kit.trim;
  pen.lineWidth = radius * 0.15;
  pen.stroke();
  pen.fillStyle = kit.number;
  write(pen, String(player), at, radius * 1.3);
}

function drawBall(pen: Pen, [x, y]: Point, radius: number): void {
  circle(pen, [x + radius * 0.2, y + radius * 0.4], radius);
  pen.fillStyle = SHADOW;
  pen.fill();
  pen.save();
  circle(pen, [x, y], radius);
  pen.fillStyle = "#ffffff";
  pen.fill();
  pen.strokeStyle = pen.fillStyle = "#0b1a22";
  pen.lineWidth = radius * 0.16;
  pen.stroke();
  pen.clip();
  circle(pen, [x, y], radius * 0.3);
  pen.fill();
  for (let patch = 0; patch < 5; patch++) {
    const angle = (patch * 2 * Math.PI) / 5 + (x + y) * 0.8; // it spins as it travels
    circle(pen, [x + radius * Math.cos(angle), y + radius * Math.sin(angle)], radius * 0.28);
    pen.fill();
  }
  pen.restore();
}

function drawTrail(pen: Pen, points: Point[], ballRadius: number): void {
  pen.save();
  pen.lineCap = "butt";
  pen.strokeStyle = "#ffffff";
  for (const [age, from] of points.entries()) {
    const to = points[age + 1];
    if (!to || distance(from, to) === 0) continue;
    const strength = 1 - age / points.length;
    pen.globalAlpha = 0.55 * strength;
    pen.lineWidth = ballRadius * (0.4 + 1.2 * strength);
    line(pen, from, to);
  }
  pen.restore();
}

/** A burst from the goal mouth, as it is when the celebration has got from 0 to 1. */
export function drawConfetti(pen: Pen, goal: GoalEvent, progress: number): void {
  const colours = [KITS[goal.side].shirt, "#ffffff", KITS[goal.side].shirt, "#b8f236"];
  const inward = goal.side === "home" ? -1 : 1;
  const spread = 1 - (1 - progress) ** 3;
  for (let piece = 0; piece < CONFETTI; piece++) {
    // Multiples of irrational numbers scatter evenly, and the same in every frame.
    const angle = (((piece * Math.SQRT2) % 1) - 0.5) * 2.8;
    const range = (4 + 26 * ((piece * Math.LOG2E) % 1)) * spread;
    pen.save();
    pen.globalAlpha = Math.min(1, 3 * (1 - progress));
    pen.translate(
      goal.pos.x + inward * range * Math.cos(angle),
      goal.pos.y + range * Math.sin(angle) + 3 * progress ** 2,
    );
    pen.rotate(piece + progress * 9);
    pen.fillStyle = colours[piece % colours.length] ?? "#ffffff";
    pen.fillRect(-0.4, -0.2, 0.8, 0.4);
    pen.restore();
  }
}
