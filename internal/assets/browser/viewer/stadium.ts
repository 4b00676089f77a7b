// What the camera in the stand sees beyond the pitch: the crowd, and the walls that the ball bounces off.

import type { Camera } from "./camera";
import type { Field, Place } from "./data";
import { circle, KITS, LIME, NIGHT, type Pen, scatter, through } from "./pen";

const WALL = 0.75;
/** The walls stand back from the lines, so that a player on a line is not drawn inside one. */
const VERGE = 0.7;
/** The grass between the lines and the seats. */
const SIDE_APRON = 2.5;
const END_APRON = 4.5;
const SEAT = 1.05;
const NEUTRALS = ["#dfe8ea", "#7f95a1", "#4d6573", "#31485a"];
const FACES = ["#f1c9a5", "#d9a273", "#9c6b43"];

export function drawStadium(pen: Pen, camera: Camera, field: Field): void {
  drawCrowd(pen, camera, field);
  const { length, width, goalY } = field;
  drawWall(pen, camera, [-VERGE, -VERGE], [length + VERGE, -VERGE], 12);
  for (const x of [-VERGE, length + VERGE]) {
    drawWall(pen, camera, [x, -VERGE], [x, goalY[0]], 3);
    drawWall(pen, camera, [x, goalY[1]], [x, width + VERGE], 3);
  }
}

/** Rows of seats beyond the far side and both ends. Each team's supporters sit at its own end. */
function drawCrowd(pen: Pen, camera: Camera, { length, width }: Field): void {
  const [far, near] = [camera.project(-END_APRON, -SIDE_APRON), camera.project(-END_APRON, width)];
  /** How far in from either side of the picture the seats reach, at a height below the far stand. */
  const reach = (y: number): number => far.x + ((near.x - far.x) * (y - far.y)) / (near.y - far.y);
  const [right, bottom] = [camera.width + 1, camera.height + 1];
  const stands = new Path2D(
    `M0 0H${right}V${bottom}H${right - reach(bottom)}L${right - far.x} ${far.y}H${far.x}L${reach(bottom)} ${bottom}H0z`,
  );
  pen.save();
  pen.clip(stands);
  pen.fillStyle = NIGHT;
  pen.fill(stands);

  const seat = Math.max(SEAT * camera.project(length / 2, 0).scale, 4.5);
  const seats = Math.ceil(camera.width / seat);
  for (let row = -Math.ceil(far.y / seat); far.y + row * seat < bottom; row++) {
    for (let place = 0; place <= seats; place++) {
      const fan = row * 1000 + place;
      const x = (place + 0.4 * scatter(fan, 1)) * seat;
      const y = far.y + (row + 0.25 * scatter(fan, 2)) * seat;
      const isAisle = row < 0 && Math.abs(place - Math.round(seats / 2)) % 16 === 8;
      const isGrass = row >= 0 && Math.min(x, camera.width - x) > reach(y) - seat;
      if (isAisle || isGrass || scatter(fan, 0) < 0.1) continue;
      const kit = KITS[scatter(fan, 3) * 0.4 + 0.3 > place / seats ? "home" : "away"];
      pen.fillStyle = scatter(fan, 4) < 0.5 ? kit.shirt : pick(NEUTRALS, scatter(fan, 5));
      pen.beginPath();
      pen.roundRect(x - 0.36 * seat, y, 0.72 * seat, 0.7 * seat, 0.25 * seat);
      pen.fill();
      pen.fillStyle = pick(FACES, scatter(fan, 6));
      circle(pen, [x, y - 0.14 * seat], 0.21 * seat);
      pen.fill();
    }
  }
  // The crowd is in the shade, so that a high ball stands out against it.
  const shade = pen.createLinearGradient(0, 0, 0, far.y);
  shade.addColorStop(0, `${NIGHT}e6`);
  shade.addColorStop(1, `${NIGHT}99`);
  pen.fillStyle = shade;
  pen.fill(stands);
  pen.restore();
}

function pick(colours: string[], share: number): string {
  return colours[Math.floor(share * colours.length)] ?? NIGHT;
}

function drawWall(pen: Pen, camera: Camera, from: Place, to: Place, boards: number): void {
  const at = (board: number, z: number): Place => [
    from[0] + ((to[0] - from[0]) * board) / boards,
    from[1] + ((to[1] - from[1]) * board) / boards,
    z,
  ];
  for (let board = 0; board < boards; board++) {
    through(pen, camera, at(board, 0), at(board + 1, 0), at(board + 1, WALL), at(board, WALL));
    pen.fillStyle = board % 2 ? "#17303d" : "#1f4052";
    pen.fill();
  }
  through(pen, camera, at(0, WALL), at(boards, WALL));
  pen.strokeStyle = `${LIME}b3`;
  pen.lineWidth = Math.max(0.12 * camera.project(from[0], from[1]).scale, 1);
  pen.stroke();
}
