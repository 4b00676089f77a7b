// A canvas that shows the pitch through a camera. What never moves is drawn once, and copied into each frame.

import { el, prefersReducedMotion } from "../lib/dom";
import { type Camera, type CameraName, fromAbove, fromTheStand } from "./camera";
import type { Field } from "./data";
import type { Pen } from "./pen";
import { drawPitch, type Turf } from "./pitch";

/** A phone's third device pixel cannot be seen in a moving picture, and would more than double the work. */
const MOST_DENSITY = 2;

export class Surface {
  readonly canvas: HTMLCanvasElement;
  private readonly backdrop = el("canvas");
  private readonly observer = new ResizeObserver(() => this.measure());
  /** In CSS pixels. It is kept, since asking for it in each frame would force a layout. */
  private size = { width: 0, height: 0 };
  private aim: { name: CameraName; pan: number } = { name: "above", pan: 0.5 };
  /** The camera that the backdrop was drawn for, and all that it depends on. */
  private prepared?: { key: string; camera: Camera };

  constructor(
    label: string,
    private readonly field: Field,
    private readonly paint: (pen: Pen, camera: Camera) => void,
    private readonly turf: Turf = "lit",
  ) {
    this.canvas = el("canvas", { class: "viewer-pitch", role: "img", "aria-label": label });
    this.observer.observe(this.canvas);
  }

  /** Redraws through a camera. If that pans, pan runs from 0 at the left end to 1 at the right. */
  film(name: CameraName, pan: number): void {
    this.aim = { name, pan };
    this.redraw();
  }

  redraw(): void {
    const pen = this.canvas.getContext("2d", { alpha: false });
    if (!pen || this.size.width === 0 || this.size.height === 0) return;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const camera = this.prepare(density);
    const left = -Math.round((this.backdrop.width - this.canvas.width) * this.aim.pan);
    pen.drawImage(this.backdrop, left, 0);
    pen.save();
    pen.setTransform(density, 0, 0, density, left, 0);
    pen.lineCap = pen.lineJoin = "round";
    this.paint(pen, camera);
    pen.restore();
  }

  destroy(): void {
    this.observer.disconnect();
  }

  private measure(): void {
    this.size = { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    this.redraw();
  }

  private prepare(density: number): Camera {
    const { canvas, backdrop, field } = this;
    const { width, height } = this.size;
    const mayPan = !prefersReducedMotion();
    const key = [this.aim.name, width, height, density, mayPan].join();
    if (this.prepared?.key === key) return this.prepared.camera;

    const camera =
      this.aim.name === "stand" ? fromTheStand(field, width, height, mayPan) : fromAbove(field, width, height);
    canvas.width = Math.round(width * density);
    backdrop.width = Math.round(camera.width * density);
    canvas.height = backdrop.height = Math.round(height * density);
    const pen = backdrop.getContext("2d", { alpha: false });
    if (pen) {
      pen.scale(density, density);
      drawPitch(pen, camera, field, this.turf);
    }
    this.prepared = { key, camera };
    return camera;
  }
}
