// The ball. Its height shows three ways: it grows, it leaves its shadow, and its trail bends.

import type { Camera, Spot } from "./camera";
import type { Place } from "./data";
import { circle, line, NIGHT, type Pen, patch, pointOf, through } from "./pen";

/** How much larger the ball is for each unit of height. */
const GROWTH = 0.12;
/** From this height a line ties the ball to its shadow. */
const ALOFT = 0.6;

function radiusAt(camera: Camera, scale: number, z: number): number {
  return Math.max(0.64 * scale, 4.5) * (1 + z * GROWTH * (camera.upright ? 0.7 : 1));
}

/** Where the ball's centre is drawn. A lob by the far touchline stays in the picture. */
function centreOf(camera: Camera, [x, y, z = 0]: Place): Spot {
  const spot = camera.project(x, y, z);
  const radius = radiusAt(camera, spot.scale, z);
  return { ...spot, y: Math.max(camera.upright ? spot.y - 0.8 * radius : spot.y, radius) };
}

export function drawBallShadow(pen: Pen, camera: Camera, [x, y, z = 0]: Place): void {
  const ground = camera.project(x, y);
  const radius = radiusAt(camera, ground.scale, 0);
  const drop = camera.upright ? 0 : 0.35 * radius;
  patch(pen, camera, { ...ground, y: ground.y + drop }, radius * (1.05 + 0.06 * z));
  pen.fillStyle = "#00140a99";
  pen.fill();
  if (z < ALOFT) return;
  pen.strokeStyle = "#ffffffa6";
  pen.lineWidth = Math.max(0.14 * radius, 1);
  pen.stroke();
  pen.setLineDash([0.25 * radius, 0.55 * radius]);
  line(pen, pointOf(ground), pointOf(centreOf(camera, [x, y, z])));
  pen.setLineDash([]);
}

export function drawBall(pen: Pen, camera: Camera, ball: Place): void {
  const [x, y, z = 0] = ball;
  const centre = centreOf(camera, ball);
  const radius = radiusAt(camera, centre.scale, z);
  pen.save();
  pen.translate(centre.x, centre.y);
  pen.scale(radius, radius);
  pen.rotate((x + y) * 0.8); // it spins as it travels
  circle(pen, [0, 0], 1);
  pen.fillStyle = "#ffffff";
  pen.fill();
  pen.strokeStyle = pen.fillStyle = NIGHT;
  pen.lineWidth = 0.11;
  pen.stroke();
  circle(pen, [0, 0], 0.25);
  pen.fill();
  for (let panel = 0; panel < 5; panel++) {
    pen.rotate((2 * Math.PI) / 5);
    pen.beginPath();
    pen.ellipse(0.84, 0, 0.13, 0.21, 0, 0, 2 * Math.PI);
    pen.fill();
  }
  pen.restore();
}

/** A tail through the places where the ball has been, latest first, and its shadow if it left the ground. */
export function drawTrail(pen: Pen, camera: Camera, places: Place[]): void {
  const spots = places.map((place) => centreOf(camera, place));
  const radius = radiusAt(camera, spots[0]?.scale ?? 0, 0);
  pen.save();
  if (places.some(([, , z = 0]) => z > 0)) {
    through(pen, camera, ...places.map(([x, y]): Place => [x, y]));
    pen.strokeStyle = "#00140a40";
    pen.lineWidth = 0.6 * radius;
    pen.stroke();
  }
  pen.lineCap = "butt";
  pen.strokeStyle = "#ffffff";
  for (const [age, from] of spots.entries()) {
    const to = spots[age + 1];
    if (!to) break;
    const strength = 1 - age / spots.length;
    pen.globalAlpha = 0.7 * strength;
    pen.lineWidth = radius * (0.3 + 1.1 * strength);
    line(pen, pointOf(from), pointOf(to));
  }
  pen.restore();
}
