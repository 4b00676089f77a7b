// A canvas whose coordinates are the pitch's.

import { el } from "../lib/dom";
import type { Point, Side } from "./data";
import { LENGTH, WIDTH } from "./field";
import { drawPitch } from "./pitch";

export type Pen = CanvasRenderingContext2D;

/** The teams differ in lightness and shape as well as hue. The shirts match --home and --away in the stylesheet. */
export const KITS: Record<Side, { shirt: string; trim: string; number: string }> = {
  home: { shirt: "#2468f2", trim: "#ffffff", number: "#ffffff" },
  away: { shirt: "#ffb020", trim: "#2b1a00", number: "#1d1200" },
};

/** The pitch and its surround, in units. The stylesheet gives the canvas the same 3:2 shape. */
const VISIBLE_LENGTH = LENGTH + 6;
const VISIBLE_WIDTH = WIDTH + 4;

export class Surface {
  readonly canvas: HTMLCanvasElement;
  /** One CSS pixel in pitch units, for what must stay legible on a small pitch. */
  pixel = 1;
  private readonly grass = el("canvas");
  private readonly observer = new ResizeObserver(() => this.redraw());

  constructor(
    label: string,
    private readonly paint: (pen: Pen, surface: Surface) => void,
    private readonly turf: "lit" | "dim" = "lit",
  ) {
    this.canvas = el("canvas", { class: "viewer-pitch", role: "img", "aria-label": label });
    this.observer.observe(this.canvas);
  }

  redraw(): void {
    const { canvas, grass } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen || width === 0 || height === 0) return;

    const scale = Math.min(width / VISIBLE_LENGTH, height / VISIBLE_WIDTH);
    const toPitch = new DOMMatrix([scale, 0, 0, scale, (width - LENGTH * scale) / 2, (height - WIDTH * scale) / 2]);
    this.pixel = devicePixelRatio / scale;
    if (grass.width !== width || grass.height !== height) {
      canvas.width = grass.width = width;
      canvas.height = grass.height = height;
      const grassPen = grass.getContext("2d", { alpha: false });
      if (!grassPen) return;
      grassPen.setTransform(toPitch);
      drawPitch(grassPen, this.pixel, this.turf);
    }
    pen.drawImage(grass, 0, 0);
    pen.save();
    pen.setTransform(toPitch);
    pen.lineCap = pen.lineJoin = "round";
    this.paint(pen, this);
    pen.restore();
  }

  destroy(): void {
    this.observer.disconnect();
  }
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
