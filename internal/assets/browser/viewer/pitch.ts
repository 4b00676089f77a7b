// What never moves: the grass and its lines, with the stadium and the goals.

import type { Camera } from "./camera";
import type { Field, Place } from "./data";
import { drawGoal } from "./goals";
import { type Pen, patch, through } from "./pen";
import { drawStadium } from "./stadium";

const TURFS = {
  lit: { surround: "#12512f", stripes: ["#1f8049", "#238b50"], chalk: "#ffffffd0" },
  dim: { surround: "#0b1a22", stripes: ["#10302b", "#12352f"], chalk: "#ffffff59" },
};
/** Maps use the dim turf, on which their colours stand out. */
export type Turf = keyof typeof TURFS;

const STRIPES = 12;
const CIRCLE = 5.5;

export function drawPitch(pen: Pen, camera: Camera, field: Field, turf: Turf): void {
  const { surround, stripes, chalk } = TURFS[turf];
  const { length, width } = field;
  const centre = camera.project(length / 2, width / 2);
  pen.lineCap = pen.lineJoin = "round";
  pen.fillStyle = surround;
  pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
  for (let stripe = 0; stripe < STRIPES; stripe++) {
    pen.fillStyle = stripes[stripe % 2] ?? surround;
    // To the far end, so that no seam shows between stripes.
    through(pen, camera, ...rectangle((stripe * length) / STRIPES, 0, length, width));
    pen.fill();
  }
  const floodlight = pen.createRadialGradient(centre.x, centre.y, 0, centre.x, centre.y, 46 * centre.scale);
  floodlight.addColorStop(0.15, "#00140a00");
  floodlight.addColorStop(1, "#00140a4d");
  pen.fillStyle = floodlight;
  pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
  if (camera.upright) drawStadium(pen, camera, field);

  pen.strokeStyle = pen.fillStyle = chalk;
  pen.lineWidth = Math.max(0.16 * centre.scale, 1);
  patch(pen, camera, centre, 0.3 * centre.scale);
  pen.fill();
  for (const end of [0, length]) {
    const toThisEnd = (places: Place[]): Place[] => places.map(([x, y]) => [Math.abs(end - x), y]);
    if (field.box) {
      // The box in which a keeper has hands is lighter than the rest.
      through(pen, camera, ...toThisEnd(rectangle(0, field.box.y[0], field.box.depth, field.box.y[1])));
      pen.fillStyle = "#ffffff17";
      pen.fill();
    }
    for (const marking of halfMarkings(field)) {
      through(pen, camera, ...toThisEnd(marking));
      pen.stroke();
    }
  }
  for (const marking of [rectangle(0, 0, length / 2, width), rectangle(length / 2, 0, length, width)]) {
    through(pen, camera, ...marking);
    pen.stroke();
  }
  for (const end of [0, length]) drawGoal(pen, camera, field, end);
}

/** The lines of the left half. In a league with no box, the one drawn is for the eye. */
function halfMarkings({ length, width, goalY, box }: Field): Place[][] {
  const { depth, y } = box ?? { depth: 10, y: [width / 2 - 11, width / 2 + 11] as const };
  const sweep = Math.acos(3 / CIRCLE);
  return [
    rectangle(0, y[0], depth, y[1]),
    rectangle(0, goalY[0] - 2, depth * 0.35, goalY[1] + 2),
    arc(depth - 3, width / 2, CIRCLE, -sweep, sweep),
    arc(depth - 3, width / 2, 0.1, 0, 2 * Math.PI),
    arc(length / 2, width / 2, CIRCLE, Math.PI / 2, (3 * Math.PI) / 2),
    arc(0, 0, 1.2, 0, Math.PI / 2),
    arc(0, width, 1.2, -Math.PI / 2, 0),
  ];
}

function rectangle(left: number, top: number, right: number, bottom: number): Place[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
}

function arc(x: number, y: number, radius: number, start: number, end: number): Place[] {
  const steps = 32;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = start + ((end - start) * step) / steps;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}
