// One player: a numbered shirt, round for home and square for away. From the stand it has a head and legs too.

import type { Camera, Spot } from "./camera";
import type { Side } from "./data";
import { circle, KITS, LIME, line, NIGHT, type Pen, patch, SHADOW, write } from "./pen";
import type { Player } from "./replay";

/** In radii of the shirt. */
const LEGS = 0.95;
const HEAD = 0.46;
const SKINS = ["#f1c9a5", "#9c6b43", "#e3b088", "#6f4a2f", "#d9a273"];
/** Below this share, the stamina bar changes colour as well as length. */
const TIRED = 0.25;

/** The shirt's radius in pixels, never so small that its number cannot be read. */
export function shirtRadius(camera: Camera, scale: number): number {
  return camera.upright ? Math.max(0.95 * scale, 6.5) : Math.max(1.15 * scale, 8);
}

/** What lies on the grass under a player: its shadow, the streaks of a sprint, and a ring if it has the ball. */
export function drawFooting(pen: Pen, camera: Camera, player: Player, hasBall: boolean): void {
  const feet = camera.project(...player.at);
  const radius = shirtRadius(camera, feet.scale);
  if (hasBall) {
    patch(pen, camera, feet, radius * (camera.upright ? 1.9 : 1.6));
    pen.fillStyle = "#ffffff47";
    pen.fill();
    pen.strokeStyle = "#ffffff";
    pen.lineWidth = radius * 0.14;
    pen.stroke();
  }
  patch(pen, camera, { ...feet, x: feet.x + radius * 0.14, y: feet.y + radius * (camera.upright ? 0 : 0.26) }, radius);
  pen.fillStyle = SHADOW;
  pen.fill();
  if (player.sprinting) drawStreaks(pen, camera, player, feet, radius);
}

function drawStreaks(pen: Pen, camera: Camera, { at, velocity }: Player, feet: Spot, radius: number): void {
  const behind = camera.project(at[0] - velocity[0], at[1] - velocity[1]);
  pen.save();
  pen.translate(feet.x, camera.upright ? feet.y - radius * (LEGS + 0.6) : feet.y);
  pen.rotate(Math.atan2(behind.y - feet.y, behind.x - feet.x));
  pen.scale(radius, radius);
  pen.beginPath();
  for (const across of [-0.62, 0, 0.62]) {
    pen.moveTo(0.9, across - 0.17);
    pen.lineTo(across ? 2.7 : 3.5, across);
    pen.lineTo(0.9, across + 0.17);
  }
  pen.fillStyle = "#ffffffc4";
  pen.fill();
  pen.restore();
}

export interface Role {
  side: Side;
  number: number;
  hasBall: boolean;
  hasHands: boolean;
}

export function drawPlayer(pen: Pen, camera: Camera, player: Player, role: Role): void {
  const feet = camera.project(...player.at);
  const radius = shirtRadius(camera, feet.scale);
  const kit = KITS[role.side];
  // From here on the shirt is at the origin, and its radius is 1.
  pen.save();
  pen.translate(feet.x, camera.upright ? feet.y - radius * (LEGS + 0.9) : feet.y);
  pen.scale(radius, radius);
  if (camera.upright) drawBody(pen, player, role);
  if (role.hasHands) drawGloves(pen);

  const half = role.side === "home" ? 1 : 0.92;
  pen.beginPath();
  pen.roundRect(-half, -half, 2 * half, 2 * half, role.side === "home" ? half : half * 0.28);
  pen.fillStyle = kit.shirt;
  pen.fill();
  pen.strokeStyle = kit.trim;
  pen.lineWidth = 0.15;
  pen.stroke();
  pen.fillStyle = kit.number;
  write(pen, String(role.number), [0, 0], 1.35);

  if (player.stamina !== undefined) drawStamina(pen, player.stamina, camera.upright ? LEGS + 1.55 : 1.45);
  if (role.hasBall) drawPointer(pen, camera.upright ? -2.1 : -1.8);
  pen.restore();
}

function drawBody(pen: Pen, { stride, velocity }: Player, { side, number }: Role): void {
  const swing = Math.sin(stride * 2.4) * Math.min(Math.hypot(...velocity) / 4, 1.3);
  pen.strokeStyle = side === "home" ? "#ffffff" : "#1d1200";
  pen.lineWidth = 0.4;
  for (const leg of [-1, 1]) {
    const lift = 0.35 * Math.max(0, leg * swing);
    line(pen, [leg * 0.32, 0.7], [leg * (0.32 + 0.08 * swing) + leg * swing * 0.1 * velocity[0], 0.75 + LEGS - lift]);
  }
  circle(pen, [0.04 * velocity[0], -0.9 - HEAD], HEAD);
  pen.fillStyle = SKINS[(number + (side === "home" ? 0 : 2)) % SKINS.length] ?? NIGHT;
  pen.fill();
  pen.strokeStyle = NIGHT;
  pen.lineWidth = 0.09;
  pen.stroke();
}

function drawGloves(pen: Pen): void {
  pen.fillStyle = LIME;
  pen.strokeStyle = NIGHT;
  pen.lineWidth = 0.09;
  for (const x of [-1.25, 1.25]) {
    circle(pen, [x, -0.3], 0.38);
    pen.fill();
    pen.stroke();
  }
}

/** A bar as long as the share of stamina that is left. */
function drawStamina(pen: Pen, share: number, y: number): void {
  pen.strokeStyle = `${NIGHT}a6`;
  pen.lineWidth = 0.38;
  line(pen, [-0.95, y], [0.95, y]);
  pen.fillStyle = share < TIRED ? "#ff9d5c" : "#eaffc4";
  pen.fillRect(-1, y - 0.12, 2 * share, 0.24);
}

/** An arrowhead over whoever has the ball. */
function drawPointer(pen: Pen, tip: number): void {
  pen.beginPath();
  pen.moveTo(0, tip);
  pen.lineTo(-0.6, tip - 0.8);
  pen.lineTo(0.6, tip - 0.8);
  pen.closePath();
  pen.fillStyle = "#ffffff";
  pen.fill();
  pen.strokeStyle = NIGHT;
  pen.lineWidth = 0.12;
  pen.stroke();
}
