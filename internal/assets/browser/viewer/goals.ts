// A goal's frame and net. A goal is named by the x of its line.

import type { Camera } from "./camera";
import type { Field, Place } from "./data";
import { type Pen, patch, through } from "./pen";

export const NET_DEPTH = 2.2;
/** Where the ball never leaves the ground, the bar is for the eye. */
const USUAL_CROSSBAR = 2.5;
const MESH = 0.55;

/** The goal's outline from the side: the foot of a post, its top, and the back of the net, top and foot. */
function profile(camera: Camera, field: Field, end: number, y: number): [Place, Place, Place, Place] {
  const height = camera.upright ? (field.crossbar ?? USUAL_CROSSBAR) : 0;
  const back = end === 0 ? -NET_DEPTH : NET_DEPTH;
  return [
    [end, y, 0],
    [end, y, height],
    [end + 0.7 * back, y, 0.85 * height],
    [end + back, y, 0],
  ];
}

export function drawGoal(pen: Pen, camera: Camera, field: Field, end: number): void {
  const [farFoot, farTop, farBack, farPeg] = profile(camera, field, end, field.goalY[0]);
  const [nearFoot, nearTop, nearBack, nearPeg] = profile(camera, field, end, field.goalY[1]);
  const { scale } = camera.project(end, field.width / 2);
  through(pen, camera, farFoot, farPeg, nearPeg, nearFoot);
  pen.fillStyle = "#00000047";
  pen.fill();

  pen.strokeStyle = "#ffffff59";
  pen.lineWidth = Math.max(0.05 * scale, 0.5);
  drawNet(pen, camera, farBack, nearBack, farPeg, nearPeg);
  drawNet(pen, camera, farTop, nearTop, farBack, nearBack);
  if (camera.upright) {
    drawNet(pen, camera, farTop, farBack, farFoot, farPeg);
    drawNet(pen, camera, nearTop, nearBack, nearFoot, nearPeg);
  }
  pen.strokeStyle = "#ffffffb3";
  pen.lineWidth = Math.max(0.1 * scale, 1);
  through(pen, camera, farTop, farBack, farPeg, nearPeg, nearBack, nearTop);
  pen.stroke();

  drawFrame(pen, camera, scale, farFoot, farTop, nearTop, nearFoot);
  pen.fillStyle = "#ffffff";
  for (const [x, y] of [farFoot, nearFoot]) {
    patch(pen, camera, camera.project(x, y), Math.max(0.36 * scale, 2));
    pen.fill();
  }
}

/** The bar and the near post again, over whatever is behind them. */
export function drawNearFrame(pen: Pen, camera: Camera, field: Field, end: number): void {
  const [, farTop] = profile(camera, field, end, field.goalY[0]);
  const [nearFoot, nearTop] = profile(camera, field, end, field.goalY[1]);
  drawFrame(pen, camera, camera.project(end, field.width / 2).scale, farTop, nearTop, nearFoot);
}

/** Fills the net with the current colour. */
export function lightNet(pen: Pen, camera: Camera, field: Field, end: number): void {
  const [farFoot, farTop, farBack, farPeg] = profile(camera, field, end, field.goalY[0]);
  const [nearFoot, , nearBack, nearPeg] = profile(camera, field, end, field.goalY[1]);
  const back = camera.upright ? [farTop, farBack, nearBack] : [farPeg];
  through(pen, camera, farFoot, ...back, nearPeg, nearFoot);
  pen.fill();
}

function drawFrame(pen: Pen, camera: Camera, scale: number, ...corners: Place[]): void {
  pen.strokeStyle = "#ffffff";
  pen.lineWidth = Math.max(0.3 * scale, 2);
  through(pen, camera, ...corners);
  pen.stroke();
}

/** A mesh between the edge from a to b and the edge from c to d. */
function drawNet(pen: Pen, camera: Camera, a: Place, b: Place, c: Place, d: Place): void {
  const along = ([x, y, z = 0]: Place, [x2, y2, z2 = 0]: Place, share: number): Place => [
    x + (x2 - x) * share,
    y + (y2 - y) * share,
    z + (z2 - z) * share,
  ];
  const threads = (from: Place, to: Place, otherFrom: Place, otherTo: Place): void => {
    const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1], 1.5 * ((to[2] ?? 0) - (from[2] ?? 0))) / MESH);
    for (let thread = 0; thread <= count; thread++) {
      through(pen, camera, along(from, to, thread / count), along(otherFrom, otherTo, thread / count));
      pen.stroke();
    }
  };
  threads(a, b, c, d);
  threads(a, c, b, d);
}
