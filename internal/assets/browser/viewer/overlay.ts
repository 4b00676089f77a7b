// A bot's orders and drawings, on the pitch.

import type { Drawing, Field, Order, Side } from "./data";
import { between, distance, FRICTION, fromView, MAX_KICK_SPEED } from "./field";
import { arrow, circle, line, type Pen, write } from "./pen";
import type { Scene } from "./replay";

const MOVE_COLOUR = "#ffffffd9";
const KICK_COLOUR = "#ffe14d";
const DRAWING_COLOUR = "#8ff0ff";
/** A target may be a million units away, and a dashed line that long is slow to draw. */
const LONGEST_ARROW = 120;

/** Whose orders or drawings they are. They are drawn in the pitch's units, of which one CSS pixel is `pixel`. */
interface Sheet {
  field: Field;
  side: Side;
  pixel: number;
}

/** An arrow that a shirt of the given radius would hide is left out. */
export function drawOrders(
  pen: Pen,
  { field, side, pixel }: Sheet,
  scene: Scene,
  orders: Order[],
  radius: number,
): void {
  for (const order of orders) {
    const from = scene[side][order.player]?.at;
    if (!from) continue;
    const { x, y } = "move" in order ? order.move : order.kick;
    const target = fromView(field, side, x, y);
    const range = distance(from, target);
    if (range < radius) continue;
    const toward = (length: number) => between(from, target, length / range);
    pen.save();
    pen.strokeStyle = "move" in order ? MOVE_COLOUR : KICK_COLOUR;
    pen.lineWidth = 1.5 * pixel;
    pen.setLineDash([5 * pixel, 5 * pixel]);
    if ("move" in order) {
      if ((order.move.speed ?? 0) > field.runSpeed) pen.lineWidth = 3 * pixel;
      arrow(pen, from, toward(Math.min(range, LONGEST_ARROW)), 9 * pixel);
    } else {
      // The dashes lead to the target, and the solid arrow is as long as the ball would roll.
      line(pen, from, toward(Math.min(range, LONGEST_ARROW)));
      circle(pen, target, 4 * pixel);
      pen.setLineDash([]);
      pen.stroke();
      pen.lineWidth = 3.5 * pixel;
      const roll = ((order.kick.power / 100) * MAX_KICK_SPEED) / FRICTION;
      const hasBall = scene.owner?.side === side && scene.owner.player === order.player;
      if (hasBall && roll > radius) arrow(pen, from, toward(roll), 14 * pixel);
    }
    pen.restore();
  }
}

export function drawDrawings(pen: Pen, sheet: Sheet, drawings: Drawing[]): void {
  pen.lineWidth = 2 * sheet.pixel;
  for (const drawing of drawings) {
    pen.strokeStyle = pen.fillStyle = DRAWING_COLOUR;
    if (drawing.color) pen.strokeStyle = pen.fillStyle = drawing.color; // a canvas ignores what is not a colour
    draw(pen, sheet, drawing);
  }
}

function draw(pen: Pen, { field, side, pixel }: Sheet, drawing: Drawing): void {
  const at = fromView(field, side, drawing.x, drawing.y);
  switch (drawing.shape) {
    case "line":
      line(pen, at, fromView(field, side, drawing.x2, drawing.y2));
      break;
    case "circle":
      circle(pen, at, Math.abs(drawing.radius));
      pen.stroke();
      break;
    case "text":
      write(pen, drawing.text ?? "", at, Math.max(1.1, 11 * pixel), "#06130ccc");
      break;
  }
}
