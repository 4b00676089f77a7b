// One loaded match on screen: the parts that its mode calls for, put together.

import { t } from "messages:viewer";
import { el, fill, prefersReducedMotion } from "../lib/dom";
import { iconButton, linkButton, timeline, toggleFullscreen, transport } from "./controls";
import { SIDES, type Side } from "./data";
import { Debug } from "./debug";
import { eventList } from "./events";
import { drawConfetti, drawFigures } from "./figures";
import { keyboard } from "./keyboard";
import { heatMap, passMap } from "./maps";
import { drawDrawings, drawOrders } from "./overlay";
import { Playback } from "./playback";
import type { Replay } from "./replay";
import { botReport, forfeitNotice } from "./reports";
import { banner, scoreboard } from "./scoreboard";
import { statistics } from "./statistics";
import { type Pen, Surface } from "./surface";
import type { Part, Showing } from "./widgets";

/**
 * full: a page of its own, with events, statistics and maps.
 * compact: the pitch and its controls, to sit beside other things. It takes keys only while it has the focus.
 * projector: large type, and nothing shown ahead of play.
 */
export type Mode = "full" | "compact" | "projector";

export interface ScreenOptions {
  mode: Mode;
  speed: number;
  loop: boolean;
  trace?: string | Partial<Record<Side, string>>;
  link?: string;
  onEnd(): void;
}

export class Screen {
  readonly playback: Playback;
  private readonly showing: Showing;
  private readonly parts: Part[] = [];
  private readonly surface: Surface;
  private readonly debug?: Debug;

  /** Fills root, which stays from one match to the next, and so stays in full screen. */
  constructor(
    private readonly root: HTMLElement,
    readonly replay: Replay,
    private readonly options: ScreenOptions,
  ) {
    this.playback = new Playback(replay, { ...options, onChange: () => this.update() });
    this.showing = { replay, playback: this.playback, spoilers: options.mode !== "projector" };
    const label = t("viewer.pitch", { home: replay.name("home"), away: replay.name("away") });
    this.surface = new Surface(label, (pen, { pixel }) => this.paint(pen, pixel));
    this.surface.canvas.addEventListener("click", () => this.playback.toggle());
    this.debug = this.makeDebug();

    const full = options.mode === "full";
    const aside = [this.debug, full && eventList(this.showing)].flatMap((part) => (part ? [this.add(part)] : []));
    const main = el("div", { class: "viewer-main" }, this.stage(), el("div", { class: "viewer-aside" }, ...aside));
    fill(root, main, ...(full ? this.analysis() : []));
    this.update();
  }

  destroy(): void {
    this.playback.pause();
    this.surface.destroy();
    for (const part of this.parts.splice(0)) part.destroy?.();
  }

  private add(part: Part): HTMLElement {
    this.parts.push(part);
    return part.element;
  }

  private makeDebug(): Debug | undefined {
    const { trace = {} } = this.options;
    const sides =
      typeof trace === "string"
        ? []
        : SIDES.flatMap((side): [Side, string][] => (trace[side] ? [[side, trace[side]]] : []));
    const url = typeof trace === "string" ? trace : sides[0]?.[1];
    return url && this.showing.spoilers ? new Debug(this.showing, url, sides, () => this.update()) : undefined;
  }

  private stage(): HTMLElement {
    const { root, showing, debug } = this;
    const { mode, link } = this.options;
    const fullscreen = (): void => toggleFullscreen(root);
    const keys = keyboard(showing, {
      root,
      wholePage: mode !== "compact",
      toggleFullscreen: fullscreen,
      toggleDebug: debug && (() => debug.toggle()),
    });
    const tools = el(
      "div",
      { class: "viewer-tools" },
      debug?.switch,
      link && this.add(linkButton(showing, link)),
      iconButton("keys", t("viewer.keys.title"), keys.toggle),
      document.fullscreenEnabled && iconButton("fullscreen", t("viewer.fullscreen"), fullscreen),
    );
    return el(
      "div",
      { class: "viewer-stage", tabindex: -1 },
      this.add(scoreboard(showing)),
      el("div", { class: "viewer-field" }, this.surface.canvas, this.add(banner(showing))),
      this.add(timeline(showing)),
      el("div", { class: "viewer-controls" }, this.add(transport(showing)), tools),
      ...this.replay.forfeits.map((forfeit) => this.add(forfeitNotice(showing, forfeit))),
      this.add(keys),
    );
  }

  private analysis(): HTMLElement[] {
    const charts = [statistics, heatMap, passMap].map((part) => part(this.showing));
    const reports = SIDES.flatMap((side) => {
      const report = this.replay.match.bots?.[side];
      return report ? [botReport(this.showing, side, report)] : [];
    });
    return [charts, reports]
      .filter((row) => row.length > 0)
      .map((row) => el("div", { class: "grid viewer-analysis" }, ...row.map((part) => this.add(part))));
  }

  private update(): void {
    if (this.parts.length === 0) return; // destroyed, while a trace was on its way
    const { dataset } = this.root;
    const state = { tick: this.playback.tick, playing: this.playback.playing, debug: this.debug?.on ?? false };
    for (const [name, value] of Object.entries(state))
      if (dataset[name] !== String(value)) dataset[name] = String(value);
    for (const part of this.parts) part.update?.();
    this.surface.redraw();
  }

  private paint(pen: Pen, pixel: number): void {
    const { replay, playback } = this;
    const { time, tick, celebration } = playback;
    const trace = this.debug?.trace;
    if (trace) {
      // Orders and drawings line up only with the state that they were made from.
      const scene = replay.sceneSeenAt(time);
      const { orders = [], drawings = [] } = trace.ticks[tick] ?? {};
      drawOrders(pen, pixel, scene, trace.side, orders);
      drawFigures(pen, pixel, scene, replay.goalAt(tick - 1) ? [] : replay.trailAt(tick - 1));
      drawDrawings(pen, pixel, trace.side, drawings);
      return;
    }
    drawFigures(pen, pixel, replay.sceneAt(time), replay.trailAt(tick));
    const goal = replay.goalAt(tick);
    if (goal && celebration !== undefined && !prefersReducedMotion()) drawConfetti(pen, goal, celebration);
  }
}
