// The grass, the lines and the goals.

import { CENTRE, GOAL_BOTTOM, GOAL_TOP, LENGTH, WIDTH } from "./field";

type Pen = CanvasRenderingContext2D;

const TURFS = {
  lit: { surround: "#12512f", stripes: ["#1f8049", "#238b50"], chalk: "#ffffffd0" },
  dim: { surround: "#0b1a22", stripes: ["#10302b", "#12352f"], chalk: "#ffffff59" },
};
const STRIPES = 12;
const NET_DEPTH = 2;

/** Draws in pitch units, of which one CSS pixel is `pixel`. Maps use the dim turf, on which their colours stand out. */
export function drawPitch(pen: Pen, pixel: number, turf: keyof typeof TURFS): void {
  const { surround, stripes, chalk } = TURFS[turf];
  pen.save();
  pen.resetTransform();
  pen.fillStyle = surround;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.restore();

  for (let stripe = 0; stripe < STRIPES; stripe++) {
    pen.fillStyle = stripes[stripe % 2] ?? surround;
    const x = (stripe * LENGTH) / STRIPES;
    pen.fillRect(x, 0, LENGTH - x, WIDTH); // to the far end, so that no seam shows between stripes
  }
  const floodlight = pen.createRadialGradient(...CENTRE, 6, ...CENTRE, 44);
  floodlight.addColorStop(0, "#00140a00");
  floodlight.addColorStop(1, "#00140a4d");
  pen.fillStyle = floodlight;
  pen.fillRect(-LENGTH, -WIDTH, 3 * LENGTH, 3 * WIDTH);

  pen.strokeStyle = pen.fillStyle = chalk;
  pen.lineWidth = Math.max(0.16, pixel);
  const lines = new Path2D();
  lines.rect(0, 0, LENGTH, WIDTH);
  lines.moveTo(CENTRE[0], 0);
  lines.lineTo(CENTRE[0], WIDTH);
  addArc(lines, ...CENTRE, 5.5, 0, 2 * Math.PI);
  const mirror = new DOMMatrix([-1, 0, 0, 1, LENGTH, 0]);
  lines.addPath(endLines());
  lines.addPath(endLines(), mirror);
  pen.stroke(lines);

  const spots = new Path2D();
  for (const x of [7, CENTRE[0], LENGTH - 7]) addArc(spots, x, CENTRE[1], 0.28, 0, 2 * Math.PI);
  pen.fill(spots);

  drawGoal(pen, pixel);
  pen.setTransform(pen.getTransform().multiply(mirror));
  drawGoal(pen, pixel);
}

/** The boxes and arcs of the left end. They are for the eye: no rule refers to them. */
function endLines(): Path2D {
  const lines = new Path2D();
  for (const [depth, reach] of [
    [10, 11],
    [3.5, 6],
  ] as const) {
    lines.rect(0, CENTRE[1] - reach, depth, 2 * reach);
  }
  const sweep = Math.acos(3 / 5.5);
  addArc(lines, 7, CENTRE[1], 5.5, -sweep, sweep);
  addArc(lines, 0, 0, 1.2, 0, Math.PI / 2);
  addArc(lines, 0, WIDTH, 1.2, -Math.PI / 2, 0);
  return lines;
}

function addArc(path: Path2D, x: number, y: number, radius: number, start: number, end: number): void {
  path.moveTo(x + radius * Math.cos(start), y + radius * Math.sin(start));
  path.arc(x, y, radius, start, end);
}

function drawGoal(pen: Pen, pixel: number): void {
  const mouth = GOAL_BOTTOM - GOAL_TOP;
  const mesh = 0.5;
  pen.fillStyle = "#00000038";
  pen.fillRect(-NET_DEPTH, GOAL_TOP, NET_DEPTH, mouth);
  pen.fillStyle = "#ffffff45";
  for (let x = -NET_DEPTH; x < 0; x += mesh) pen.fillRect(x, GOAL_TOP, 0.06, mouth);
  for (let y = GOAL_TOP; y < GOAL_BOTTOM; y += mesh) pen.fillRect(-NET_DEPTH, y, NET_DEPTH, 0.06);
  pen.lineWidth = Math.max(0.26, 1.5 * pixel);
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(new Path2D(`M0 ${GOAL_TOP} h${-NET_DEPTH} v${mouth} H0`));
}
