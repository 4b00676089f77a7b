// The moving picture: what is drawn on the pitch at the playback's time, and through which camera.

import { t } from "messages:viewer";
import { prefersReducedMotion } from "../lib/dom";
import type { Camera } from "./camera";
import type { Trace } from "./data";
import { TICKS_PER_SECOND } from "./field";
import { drawFigures } from "./figures";
import { NET_DEPTH } from "./goals";
import { drawConfetti, drawMarker, drawScoredNet, markersOf } from "./markers";
import { drawDrawings, drawOrders } from "./overlay";
import { inPitchUnits, NIGHT, type Pen } from "./pen";
import { shirtRadius } from "./players";
import { Surface } from "./surface";
import type { Part, Showing } from "./widgets";

/** How long a marker lasts, on the reader's clock. */
const MARKER_SECONDS = 1.1;
/** A panning camera has reached an end when the ball is this share of the pitch from it. */
const PAN_MARGIN = 0.25;

/** While debugged gives a trace, the picture shows that bot's side of the story. */
export function picture(showing: Showing, debugged: () => Trace | undefined): Part {
  const { replay, playback } = showing;
  const { field } = replay.match;
  const markers = markersOf(replay);

  const paintPlay = (pen: Pen, camera: Camera): void => {
    const { time, tick, celebration, fade } = playback;
    const moves = !prefersReducedMotion();
    const goal = replay.goalAt(tick);
    let scene = replay.sceneAt(time);
    if (goal) {
      drawScoredNet(pen, camera, field, goal);
      const inNet = goal.side === "home" ? field.length + NET_DEPTH / 2 : -NET_DEPTH / 2;
      scene = { ...scene, ball: [inNet, goal.pos.y, Math.min(scene.ball[2], 1.6)] };
    }
    drawFigures(pen, camera, field, scene, replay.trailAt(tick));

    const marker = markers.findLast((each) => each.tick <= tick);
    if (marker && !goal && replay.inOnePassage(marker.tick, tick)) {
      const age = (time - marker.tick) / (MARKER_SECONDS * TICKS_PER_SECOND * Math.max(playback.speed, 1));
      if (age < 1) drawMarker(pen, camera, marker, age, moves);
    }
    if (!moves) return;
    if (goal && celebration !== undefined) drawConfetti(pen, camera, goal, celebration);
    if (fade > 0) {
      pen.globalAlpha = fade;
      pen.fillStyle = NIGHT;
      pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    }
  };

  // Orders and drawings line up only with the state that they were made from.
  const paintTrace = (pen: Pen, camera: Camera, { side, ticks }: Trace): void => {
    const { time, tick } = playback;
    const scene = replay.sceneSeenAt(time);
    const { orders = [], drawings = [] } = ticks[tick - replay.firstTick] ?? {};
    inPitchUnits(pen, camera, (pixel) =>
      drawOrders(pen, { field, side, pixel }, scene, orders, shirtRadius(camera, 1 / pixel) * pixel),
    );
    drawFigures(pen, camera, field, scene, replay.goalAt(tick - 1) ? [] : replay.trailAt(tick - 1));
    inPitchUnits(pen, camera, (pixel) => drawDrawings(pen, { field, side, pixel }, drawings));
  };

  const label = t("viewer.pitch", { home: replay.name("home"), away: replay.name("away") });
  const surface = new Surface(label, field, (pen, camera) => {
    const trace = debugged();
    if (trace) paintTrace(pen, camera, trace);
    else paintPlay(pen, camera);
  });
  surface.canvas.addEventListener("click", () => playback.toggle());
  return {
    element: surface.canvas,
    update() {
      const along = (replay.focusAt(playback.time) / field.length - PAN_MARGIN) / (1 - 2 * PAN_MARGIN);
      const share = Math.min(Math.max(along, 0), 1);
      surface.film(showing.camera(), share * share * (3 - 2 * share)); // it eases into each end
    },
    destroy: () => surface.destroy(),
  };
}
