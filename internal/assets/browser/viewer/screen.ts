// One loaded match on screen: the parts that its mode calls for, put together.

import { t } from "messages:viewer";
import { el, fill } from "../lib/dom";
import type { CameraName } from "./camera";
import {
  clipboard,
  iconButton,
  linkButton,
  type Tool,
  timeline,
  toggleFullscreen,
  toolButton,
  transport,
  viewSwitches,
} from "./controls";
import { SIDES, type Side } from "./data";
import { Debug } from "./debug";
import { eventList } from "./events";
import { keyboard } from "./keyboard";
import { heatMap, passMap } from "./maps";
import { picture } from "./picture";
import { Playback } from "./playback";
import type { Replay } from "./replay";
import { botReport, forfeitNotice } from "./reports";
import { banner, scoreboard } from "./scoreboard";
import { statistics } from "./statistics";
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
  camera: CameraName;
  highlights: boolean;
  tools: Tool[];
  trace?: string | Partial<Record<Side, string>>;
  link?: string;
  onEnd(): void;
}

export class Screen {
  readonly playback: Playback;
  readonly showing: Showing;
  /** The reader's choice. */
  camera: CameraName;
  private readonly parts: Part[] = [];
  private readonly debug?: Debug;

  /** Fills root, which stays from one match to the next, and so stays in full screen. */
  constructor(
    private readonly root: HTMLElement,
    readonly replay: Replay,
    private readonly options: ScreenOptions,
  ) {
    this.playback = new Playback(replay, { ...options, onChange: () => this.update() });
    this.camera = options.camera;
    this.showing = {
      replay,
      playback: this.playback,
      spoilers: options.mode !== "projector",
      // A bot's coordinates can be read off only the view from above.
      camera: () => (this.debug?.on ? "above" : this.camera),
    };
    this.debug = this.makeDebug();

    const full = options.mode === "full";
    const aside = [this.debug, full && eventList(this.showing)].flatMap((part) => (part ? [this.add(part)] : []));
    const main = el("div", { class: "viewer-main" }, this.stage(), el("div", { class: "viewer-aside" }, ...aside));
    fill(root, main, ...(full ? this.analysis() : []));
    this.update();
  }

  destroy(): void {
    this.playback.pause();
    for (const part of this.parts.splice(0)) part.destroy?.();
  }

  setCamera(camera: CameraName): void {
    this.camera = camera;
    if (camera !== "above" && this.debug?.on) this.debug.toggle();
    this.update();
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
    const toggleCamera = (): void => this.setCamera(showing.camera() === "above" ? "stand" : "above");
    const toast = clipboard();
    const keys = keyboard(showing, {
      root,
      wholePage: mode !== "compact",
      toggleFullscreen: fullscreen,
      toggleCamera,
      toggleDebug: debug && (() => debug.toggle()),
    });
    const tools = el(
      "div",
      { class: "viewer-tools" },
      debug?.switch,
      ...this.options.tools.map((tool) => toolButton(showing, tool, toast)),
      link && linkButton(showing, link, toast.copy),
      iconButton("keys", t("viewer.keys.title"), keys.toggle),
      document.fullscreenEnabled && iconButton("fullscreen", t("viewer.fullscreen"), fullscreen),
    );
    return el(
      "div",
      { class: "viewer-stage", tabindex: -1 },
      this.add(scoreboard(showing)),
      ...this.replay.forfeits.map((forfeit) => this.add(forfeitNotice(showing, forfeit))),
      el(
        "div",
        { class: "viewer-field" },
        this.add(picture(showing, () => debug?.trace)),
        el("span", { class: "viewer-reel" }, t("viewer.highlights")),
        this.add(banner(showing)),
      ),
      this.add(timeline(showing)),
      el(
        "div",
        { class: "viewer-controls" },
        this.add(transport(showing)),
        this.add(viewSwitches(showing, toggleCamera)),
        tools,
        this.add(toast),
      ),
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
    const { tick, playing, highlights } = this.playback;
    const state = { tick, playing, highlights, camera: this.showing.camera(), debug: this.debug?.on ?? false };
    for (const [name, value] of Object.entries(state))
      if (dataset[name] !== String(value)) dataset[name] = String(value);
    for (const part of this.parts) part.update?.();
  }
}
