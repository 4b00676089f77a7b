// Where a point of the pitch, or above it, falls in the picture. The picture is measured in CSS pixels.

import type { Field } from "./data";

export const CAMERAS = ["above", "stand"] as const;
export type CameraName = (typeof CAMERAS)[number];

/** A point of the picture, and how many pixels a unit of the pitch takes there. */
export type Spot = { x: number; y: number; scale: number };

export interface Camera {
  /** The whole picture's size. If it is wider than the canvas, the canvas pans along it. */
  width: number;
  height: number;
  /** Whether things stand up in the picture, or are seen from the top. */
  upright: boolean;
  /** The height of a circle on the grass, as a share of its width. */
  squash: number;
  project(x: number, y: number, z?: number): Spot;
}

/** The room beyond each goal line, which holds the net. */
const END_ROOM = 3;
const SIDE_ROOM = 2;
/** From above, a ball is drawn this far up the picture for each unit of height, which parts it from its shadow. */
const RISE = 0.75;

export function fromAbove(field: Field, width: number, height: number): Camera {
  const scale = Math.min(width / (field.length + 2 * END_ROOM), height / (field.width + 2 * SIDE_ROOM));
  return {
    width,
    height,
    upright: false,
    squash: 1,
    project: (x, y, z = 0) => ({
      x: width / 2 + (x - field.length / 2) * scale,
      y: height / 2 + (y - field.width / 2 - z * RISE) * scale,
      scale,
    }),
  };
}

/** How steeply the camera may look down, in degrees. A wide canvas takes a lower seat, from which the pitch fills it. */
const TILTS = [39, 36, 33, 30, 27];
/** From the centre spot, in lengths of the pitch. */
const DISTANCE = 1.4;
/** Players are drawn larger than life to be legible, so heights are stretched to match them. */
const STRETCH = 1.9;
/** How much is in view above the far touchline: enough for most lobs there. */
const HEADROOM = 4;
/** On a narrow screen the picture may be this many times as wide as the canvas. */
const MOST_ZOOM = 1.45;

/** A seat high on the near side. If it may pan, it comes closer where the canvas has height to spare. */
export function fromTheStand(field: Field, width: number, height: number, mayPan: boolean): Camera {
  const seats = TILTS.map((tilt) => fromSeat(field, width, height, mayPan, (tilt * Math.PI) / 180));
  const fillsTheWidth = (camera: Camera): boolean => camera.project(0, field.width).x < 0.06 * width;
  return seats.reduce((chosen, lower) => (fillsTheWidth(chosen) ? chosen : lower));
}

function fromSeat(field: Field, width: number, height: number, mayPan: boolean, tilt: number): Camera {
  const [sin, cos, distance] = [Math.sin(tilt), Math.cos(tilt), DISTANCE * field.length];
  const see = (x: number, y: number, z: number): Spot => {
    const nearer = y - field.width / 2;
    const scale = distance / (distance - nearer * cos);
    return { x: (x - field.length / 2) * scale, y: (nearer * sin - z * STRETCH * cos) * scale, scale };
  };
  const top = see(0, 0, HEADROOM).y;
  const corner = see(field.length + SIDE_ROOM / 2, field.width + SIDE_ROOM, 0);
  const zoom = Math.min(((mayPan ? MOST_ZOOM : 1) * width) / (2 * corner.x), height / (corner.y - top));
  const pictureWidth = Math.max(width, 2 * corner.x * zoom);
  const spare = height - (corner.y - top) * zoom;
  return {
    width: pictureWidth,
    height,
    upright: true,
    squash: sin * 0.8,
    project(x, y, z = 0) {
      const seen = see(x, y, z);
      // Most of any spare height goes to the crowd.
      return { x: pictureWidth / 2 + seen.x * zoom, y: (seen.y - top) * zoom + 0.7 * spare, scale: seen.scale * zoom };
    },
  };
}
