// Strokes and shapes that every drawing uses.

import type { Camera, Spot } from "./camera";
import type { Place, Point, Side } from "./data";

export type Pen = CanvasRenderingContext2D;

/** The teams differ in lightness and shape as well as hue. The shirts match --home and --away in the stylesheet. */
export const KITS: Record<Side, { shirt: string; trim: string; number: string }> = {
  home: { shirt: "#2468f2", trim: "#ffffff", number: "#ffffff" },
  away: { shirt: "#ffb020", trim: "#2b1a00", number: "#1d1200" },
};
export const NIGHT = "#0b1a22";
export const LIME = "#b8f236";
export const SHADOW = "#00140a66";

export function pointOf({ x, y }: Spot): Point {
  return [x, y];
}

/** Begins a path through places on or over the pitch. */
export function through(pen: Pen, camera: Camera, ...places: Place[]): void {
  pen.beginPath();
  for (const [x, y, z] of places) pen.lineTo(...pointOf(camera.project(x, y, z)));
}

/** Begins a path around a patch of grass. The radius is in pixels. */
export function patch(pen: Pen, camera: Camera, { x, y }: Spot, radius: number): void {
  pen.beginPath();
  pen.ellipse(x, y, radius, radius * camera.squash, 0, 0, 2 * Math.PI);
}

/** Draws with the pitch's own coordinates, in which one CSS pixel is `pixel`. The camera must be the one above. */
export function inPitchUnits(pen: Pen, camera: Camera, draw: (pixel: number) => void): void {
  const { x, y, scale } = camera.project(0, 0);
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  draw(1 / scale);
  pen.restore();
}

/** A number from 0 to 1 that looks random, and is the same in every frame. */
export function scatter(index: number, kind: number): number {
  return Math.abs(Math.sin(index * 12.9898 + kind * 78.233) * 43758.5453) % 1;
}

export function circle(pen: Pen, [x, y]: Point, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function line(pen: Pen, from: Point, to: Point): void {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
}

/** Strokes a line, and fills a head at its end in the same colour. */
export function arrow(pen: Pen, from: Point, to: Point, head: number): void {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const back = (turn: number, length: number): Point => [
    to[0] - length * Math.cos(angle + turn),
    to[1] - length * Math.sin(angle + turn),
  ];
  line(pen, from, back(0, head * 0.8));
  pen.beginPath();
  pen.moveTo(...to);
  pen.lineTo(...back(0.45, head));
  pen.lineTo(...back(-0.45, head));
  pen.fillStyle = pen.strokeStyle;
  pen.fill();
}

/** Fills text centred on a point. Browsers space glyphs badly in a font one unit high, so it is set large and scaled. */
export function write(pen: Pen, text: string, [x, y]: Point, size: number, halo?: string): void {
  const fontSize = 32;
  pen.save();
  pen.translate(x, y);
  pen.scale(size / fontSize, size / fontSize);
  pen.font = `700 ${fontSize}px system-ui, sans-serif`;
  pen.textAlign = "center";
  const baseline = fontSize * 0.36; // half the height of a digit
  if (halo) {
    pen.strokeStyle = halo;
    pen.lineWidth = fontSize / 5;
    pen.strokeText(text, 0, baseline);
  }
  pen.fillText(text, 0, baseline);
  pen.restore();
}
