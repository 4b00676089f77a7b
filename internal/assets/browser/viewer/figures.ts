// One moment of play: the players and the ball, with the nearer drawn over the farther.

import { drawBall, drawBallShadow, drawTrail } from "./ball";
import type { Camera } from "./camera";
import { type Field, type Place, SIDES } from "./data";
import { drawNearFrame } from "./goals";
import type { Pen } from "./pen";
import { drawFooting, drawPlayer, shirtRadius } from "./players";
import type { Scene } from "./replay";

const KEEPER = 0;
/** A ball this high is drawn over everyone. */
const OVERHEAD = 1.5;

export function drawFigures(pen: Pen, camera: Camera, field: Field, scene: Scene, trail: Place[]): void {
  const { owner, carry } = scene;
  const [x, y, z] = scene.ball;
  const { scale } = camera.project(x, y);
  const reach = (1.35 * shirtRadius(camera, scale)) / scale;
  const ball: Place = [x + carry[0] * reach, y + carry[1] * reach, z];
  const layers: { depth: number; draw(): void }[] = [];

  for (const side of SIDES) {
    for (const [number, player] of scene[side].entries()) {
      const hasBall = owner?.side === side && owner.player === number;
      const role = { side, number, hasBall, hasHands: number === KEEPER && field.box !== undefined };
      drawFooting(pen, camera, player, hasBall);
      const depth = camera.upright ? player.at[1] : Number(hasBall);
      layers.push({ depth, draw: () => drawPlayer(pen, camera, player, role) });
    }
  }
  drawBallShadow(pen, camera, ball);
  if (!owner) drawTrail(pen, camera, [ball, ...trail]);
  // A ball just behind a player would be hidden, so it counts as a little nearer than it is.
  const depth = camera.upright && z < OVERHEAD ? ball[1] + 3 : Number.MAX_VALUE;
  layers.push({ depth, draw: () => drawBall(pen, camera, ball) });
  if (camera.upright) {
    for (const end of [0, field.length])
      layers.push({ depth: field.goalY[1], draw: () => drawNearFrame(pen, camera, field, end) });
  }
  for (const { draw } of layers.sort((a, b) => a.depth - b.depth)) draw();
}
