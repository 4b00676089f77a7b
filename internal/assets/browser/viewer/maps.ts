// The heat map and the pass map.

import { t } from "messages:viewer";
import { el, setText } from "../lib/dom";
import { type Field, type Kick, type Place, type Point, SIDES, type Side } from "./data";
import { distance } from "./field";
import { arrow, circle, inPitchUnits, type Pen } from "./pen";
import { Surface } from "./surface";
import { card, chooser, type Part, type Showing, teamChoice } from "./widgets";

const CELLS_PER_UNIT = 3;
/** The standard deviation of the blur around each position, in units. */
const HEAT_SPREAD = 1.5;
/** Red, green, blue and alpha from cold to hot. It grows steadily lighter, so it reads without colour. */
const HEAT_RAMP = [
  [60, 20, 130, 0],
  [125, 40, 150, 170],
  [215, 70, 100, 220],
  [250, 150, 40, 240],
  [255, 250, 170, 255],
];

/** How the pass map draws a kick. */
type Stroke = "lost" | "ahead" | "shot" | "completed" | "goal";

/** The same as the legend's in the stylesheet. */
const KICK_STYLES: Record<Stroke, { colour: string; pixels: number; dash: number[] }> = {
  lost: { colour: "#ff8f8f", pixels: 1.2, dash: [1, 4] },
  ahead: { colour: "#c9b8ff", pixels: 1.2, dash: [6, 3, 1, 3] },
  shot: { colour: "#ffd66e", pixels: 1.2, dash: [7, 5] },
  completed: { colour: "#7fd8ff", pixels: 1.4, dash: [] },
  goal: { colour: "#ffffff", pixels: 2.8, dash: [] },
};

export function heatMap({ replay }: Showing): Part {
  const { field } = replay.match;
  const imageOf = (subject: Side | "ball"): HTMLCanvasElement =>
    heatImage(
      field,
      replay.frames.flatMap((frame): readonly Place[] => (subject === "ball" ? [frame.ball] : frame[subject])),
    );
  let image = imageOf("home");
  const surface = new Surface(
    t("viewer.map.heat"),
    field,
    (pen, camera) => inPitchUnits(pen, camera, () => pen.drawImage(image, 0, 0, field.length, field.width)),
    "dim",
  );
  const direction = el("span", {}, attackDirection("home"));
  const subjects = chooser<Side | "ball">(
    [...SIDES.map((side) => teamChoice(replay, side)), ["ball", t("viewer.map.ball")]],
    (subject) => {
      image = imageOf(subject);
      setText(direction, subject === "ball" ? "" : attackDirection(subject));
      surface.redraw();
    },
  );
  const scale = el("span", {}, t("viewer.map.less"), el("i", { class: "heat" }), t("viewer.map.more"));
  const legend = el("div", { class: "viewer-legend" }, scale, direction);
  return {
    element: card("heat", t("viewer.map.heat"), subjects, surface.canvas, legend),
    destroy: () => surface.destroy(),
  };
}

export function passMap({ replay }: Showing): Part {
  let team: Side = "home";
  const { field, kicks, events } = replay.match;
  const starts = new Map(events.flatMap((event) => (event.type === "kick" ? [[event.tick, event.pos] as const] : [])));
  const kicksOf = (stroke: string): Kick[] => kicks.filter((kick) => kick.side === team && strokeOf(kick) === stroke);
  const surface = new Surface(
    t("viewer.map.passes"),
    field,
    (pen, camera) =>
      inPitchUnits(pen, camera, (pixel) => {
        for (const kick of Object.keys(KICK_STYLES).flatMap(kicksOf)) {
          const { x, y } = starts.get(kick.tick) ?? kick.end;
          drawKick(pen, pixel, [x, y], kick);
        }
      }),
    "dim",
  );
  const legend = el("div", { class: "viewer-legend" });
  const show = (side: Side): void => {
    team = side;
    const key = (outcome: Stroke, label: string): HTMLElement =>
      el(
        "span",
        { "data-outcome": outcome },
        el("i", { class: outcome }),
        label,
        el("b", {}, String(kicksOf(outcome).length)),
      );
    legend.replaceChildren(
      key("completed", t("viewer.map.completed")),
      key("lost", t("viewer.map.lost")),
      key("ahead", t("viewer.stats.kicked_ahead")),
      key("shot", t("viewer.map.shot")),
      key("goal", t("viewer.map.goal")),
    );
    surface.redraw();
  };
  show(team);
  const teams = chooser(
    SIDES.map((side) => teamChoice(replay, side)),
    show,
  );
  return {
    element: card("passes", t("viewer.map.passes"), teams, surface.canvas, legend),
    destroy: () => surface.destroy(),
  };
}

function attackDirection(side: Side): string {
  return side === "home" ? t("viewer.map.attacks_right") : t("viewer.map.attacks_left");
}

function strokeOf({ shot, outcome }: Kick): Stroke {
  if (outcome === "goal") return "goal";
  if (shot || outcome === "over") return "shot";
  if (outcome === "collected") return "ahead";
  return outcome === "completed" ? "completed" : "lost";
}

function drawKick(pen: Pen, pixel: number, start: Point, kick: Kick): void {
  const { colour, pixels, dash } = KICK_STYLES[strokeOf(kick)];
  const end: Point = [kick.end.x, kick.end.y];
  const head = (4 + 2 * pixels) * pixel;
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = pixels * pixel;
  pen.setLineDash(dash.map((length) => length * pixel));
  circle(pen, start, 2.2 * pixel);
  pen.fill();
  if (distance(start, end) > head) arrow(pen, start, end, head);
}

function heatImage({ length, width }: Field, positions: Place[]): HTMLCanvasElement {
  const [columns, rows] = [length * CELLS_PER_UNIT, width * CELLS_PER_UNIT];
  const heat = density(positions, columns, rows);
  const peak = heat.reduce((most, value) => Math.max(most, value));
  const image = new ImageData(columns, rows);
  for (const [cell, value] of heat.entries()) {
    // The root keeps a goalkeeper, who hardly moves, from outshining everyone else.
    const place = Math.sqrt(value / peak) * (HEAT_RAMP.length - 1);
    const [below = [], above = below] = HEAT_RAMP.slice(Math.floor(place));
    const colour = below.map((channel, index) => channel + ((above[index] ?? channel) - channel) * (place % 1));
    image.data.set(colour, 4 * cell);
  }
  const canvas = el("canvas", { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** How often each cell was visited, blurred. */
function density(positions: Place[], columns: number, rows: number): Float32Array {
  const sigma = HEAT_SPREAD * CELLS_PER_UNIT;
  const weights = (centre: number, cells: number): [cell: number, weight: number][] => {
    const first = Math.max(0, Math.floor(centre - 3.5 * sigma));
    const length = Math.min(cells, Math.ceil(centre + 3.5 * sigma)) - first;
    return Array.from({ length }, (_, step) => [
      first + step,
      Math.exp(-(((first + step + 0.5 - centre) / sigma) ** 2) / 2),
    ]);
  };
  const heat = new Float32Array(columns * rows);
  for (const [x, y] of positions) {
    const across = weights(x * CELLS_PER_UNIT, columns);
    for (const [row, rowWeight] of weights(y * CELLS_PER_UNIT, rows)) {
      for (const [column, weight] of across) {
        const cell = row * columns + column;
        heat[cell] = (heat[cell] ?? 0) + rowWeight * weight;
      }
    }
  }
  return heat;
}
