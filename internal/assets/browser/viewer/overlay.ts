// A bot's orders and drawings, on the pitch.

import type { Drawing, Order, Side } from "./data";
import { between, distance, FRICTION, fromView, LENGTH, MAX_KICK_SPEED } from "./field";
import { playerRadius } from "./figures";
import type { Scene } from "./replay";
import { arrow, circle, line, type Pen, write } from "./surface";

const MOVE_COLOUR = "#ffffffd9";
const KICK_COLOUR = "#ffe14d";
const DRAWING_COLOUR = "#8ff0ff";
/** A target may be a million units away, and a dashed line that long is slow to draw. */
const LONGEST_ARROW = 2 * LENGTH;

export function drawOrders(pen: Pen, pixel: number, scene: Scene, side: Side, orders: Order[]): void {
  for (const order of orders) {
    const from = scene[side][order.player];
    if (!from) continue;
    const { x, y } = "move" in order ? order.move : order.kick;
    const target = fromView(side, x, y);
    const range = distance(from, target);
    if (range < playerRadius(pixel)) continue;
    const toward = (length: number) => between(from, target, length / range);
    pen.save();
    pen.strokeStyle = "move" in order ? MOVE_COLOUR : KICK_COLOUR;
    pen.lineWidth = 1.5 * pixel;
    pen.setLineDash([5 * pixel, 5 * pixel]);
    if ("move" in order) {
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
      if (hasBall && roll > playerRadius(pixel)) arrow(pen, from, toward(roll), 14 * pixel);
    }
    pen.restore();
  }
}

export function drawDrawings(pen: Pen, pixel: number, side: Side, drawings: Drawing[]): void {
  pen.lineWidth = 2 * pixel;
  for (const drawing of drawings) {
    pen.strokeStyle = pen.fillStyle = DRAWING_COLOUR;
    if (drawing.color) pen.strokeStyle = pen.fillStyle = drawing.color; // a canvas ignores what is not a colour
    draw(pen, pixel, side, drawing);
  }
}

function draw(pen: Pen, pixel: number, side: Side, drawing: Drawing): void {
  const at = fromView(side, drawing.x, drawing.y);
  switch (drawing.shape) {
    case "line":
      line(pen, at, fromView(side, drawing.x2, drawing.y2));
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
