// The replay viewer, as other scripts use it.
//
// Its element reports data-state (loading, ready or failed), data-tick, data-playing, data-camera and
// data-highlights.

import { t } from "messages:viewer";
import { button, el, fill, prefersReducedMotion } from "../lib/dom";
import type { CameraName } from "./camera";
import { linkTo, type Tool } from "./controls";
import { type Frame, fetchJson, type Match, type Side } from "./data";
import { nearestSpeed } from "./playback";
import { Replay } from "./replay";
import { type Mode, Screen } from "./screen";

export type { CameraName, Match, Mode, Tool };

/** Where a match is. */
export interface MatchSource {
  /** The URL of a Match. */
  match: string;
  /** The URL of all its frames. */
  frames: string;
  /** For an owner, the URL of the bot's trace, or of each side's. It is fetched when Debug is switched on. */
  trace?: string | Partial<Record<Side, string>>;
  /** The match's own page, for links to a tick. In full mode it is this page unless given. */
  link?: string;
  /** Open paused at this tick. */
  tick?: number;
}

/** With match and frames, the viewer loads that match at once. */
export interface ViewerOptions extends Partial<MatchSource> {
  /** "full" unless given. */
  mode?: Mode;
  /** True unless given, or unless the reader prefers reduced motion and this is not a projector. */
  autoplay?: boolean;
  /** True in compact mode, unless given. */
  loop?: boolean;
  /** From 0.25 to 8. */
  speed?: number;
  /** "above" unless given. */
  camera?: CameraName;
  /** Whether to play only the goals and best chances. */
  highlights?: boolean;
  /** More buttons beside the viewer's own. */
  tools?: Tool[];
}

export interface Viewer {
  /**
   * Shows another match, with the same speed, camera and choice of highlights. It gives null if the match could not be
   * loaded, which the viewer says itself, or if a later load overtook this one.
   */
  load(source: MatchSource): Promise<Match | null>;
  play(): void;
  pause(): void;
  seek(tick: number): void;
  setSpeed(speed: number): void;
  setCamera(camera: CameraName): void;
  setHighlights(on: boolean): void;
  /** The address of the page at `page` that opens on what is on screen. */
  linkTo(page: string): URL | undefined;
  /** Calls the listener whenever a match has loaded, which may be after the reader's "Try again". */
  onLoad(listener: (match: Match) => void): void;
  /** Calls the listener whenever play reaches the end of a match. */
  onEnd(listener: (match: Match) => void): void;
  destroy(): void;
}

export function mountViewer(element: HTMLElement, options: ViewerOptions = {}): Viewer {
  const { mode = "full", loop = mode === "compact", tools = [] } = options;
  const { autoplay = mode === "projector" || !prefersReducedMotion() } = options;
  const loadListeners: ((match: Match) => void)[] = [];
  const endListeners: ((match: Match) => void)[] = [];
  let speed = nearestSpeed(options.speed ?? 1);
  let { camera = "above", highlights = false } = options;
  let screen: Screen | undefined;
  let latestLoad = 0;
  let playWhenLoaded = false;

  const clear = (): void => {
    speed = screen?.playback.speed ?? speed;
    camera = screen?.camera ?? camera;
    highlights = screen?.playback.highlights ?? highlights;
    screen?.destroy();
    screen = undefined;
    latestLoad++;
    for (const name of ["tick", "playing", "debug", "camera", "highlights"]) delete element.dataset[name];
  };
  const standIn = (state: string, ...content: HTMLElement[]): void => {
    element.dataset.state = state;
    fill(
      element,
      el("div", { class: "viewer-main" }, el("div", { class: "viewer-stage viewer-stand-in" }, ...content)),
    );
  };

  async function load(source: MatchSource): Promise<Match | null> {
    clear();
    const thisLoad = latestLoad;
    playWhenLoaded = autoplay && source.tick === undefined;
    standIn("loading", el("p", { role: "status" }, t("viewer.loading")));
    const replay = await fetchReplay(source).catch((error: Error) => error);
    if (thisLoad !== latestLoad) return null;
    if (replay instanceof Error) {
      const retry = button({ class: "button primary" }, () => void load(source), t("viewer.retry"));
      standIn("failed", el("strong", {}, t("viewer.failed")), el("p", { role: "alert" }, replay.message), retry);
      return null;
    }
    const { trace, link = mode === "full" ? location.href : undefined } = source;
    const onEnd = (): void => {
      for (const listener of endListeners) listener(replay.match);
    };
    screen = new Screen(element, replay, { mode, speed, loop, camera, highlights, tools, trace, link, onEnd });
    screen.playback.seek(source.tick ?? 0);
    if (playWhenLoaded) screen.playback.play();
    element.dataset.state = "ready";
    for (const listener of loadListeners) listener(replay.match);
    return replay.match;
  }

  element.classList.add("viewer");
  element.dataset.mode = mode;
  const { match, frames } = options;
  if (match && frames) void load({ ...options, match, frames });

  return {
    load,
    play() {
      playWhenLoaded = true;
      screen?.playback.play();
    },
    pause() {
      playWhenLoaded = false;
      screen?.playback.pause();
    },
    seek: (tick) => screen?.playback.seek(tick),
    setSpeed(wanted) {
      speed = nearestSpeed(wanted);
      screen?.playback.setSpeed(speed);
    },
    setCamera(wanted) {
      camera = wanted;
      screen?.setCamera(camera);
    },
    setHighlights(wanted) {
      highlights = wanted;
      screen?.playback.setHighlights(highlights);
    },
    linkTo: (page) => screen && linkTo(screen.showing, page),
    onLoad: (listener) => void loadListeners.push(listener),
    onEnd: (listener) => void endListeners.push(listener),
    destroy() {
      clear();
      fill(element);
    },
  };
}

async function fetchReplay(source: MatchSource): Promise<Replay> {
  const [match, { frames }] = await Promise.all([
    fetchJson<Match>(source.match),
    fetchJson<{ frames: Frame[] }>(source.frames),
  ]);
  if (frames.length === 0) throw new Error(t("viewer.pruned"));
  return new Replay(match, frames);
}
