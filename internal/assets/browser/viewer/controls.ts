// The timeline and the buttons under the pitch.

import { t } from "messages:viewer";
import { button, el, setText } from "../lib/dom";
import { SPEEDS } from "./playback";
import type { Replay } from "./replay";
import { describeScorer } from "./scoreboard";
import { icon, type Part, type Showing, whenChanged } from "./widgets";

const TOAST_MILLISECONDS = 2500;

export function timeline({ replay, playback, spoilers }: Showing): Part {
  const slider = el("input", {
    type: "range",
    min: replay.firstTick,
    max: replay.lastTick,
    "aria-label": t("viewer.timeline"),
  });
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  // Play would pull the thumb from under the pointer, so it waits for the drag to end.
  slider.addEventListener("pointerdown", () => {
    if (!playback.playing) return;
    playback.pause();
    const drag = new AbortController();
    const resume = (): void => {
      drag.abort();
      playback.resume();
    };
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, resume, { signal: drag.signal });
  });

  const marks = [...replay.goals, ...replay.forfeits].map((event) => {
    const what =
      event.type === "goal"
        ? `${t("viewer.goal")} ${describeScorer(replay, event)}`
        : t("viewer.event.forfeit", { team: replay.name(event.side) });
    const label = `${what} · ${t("viewer.tick", { tick: event.tick })}`;
    const attributes = {
      class: `viewer-mark ${event.side}`,
      "data-type": event.type,
      title: label,
      "aria-label": label,
      tabindex: -1,
    };
    const mark = button(attributes, () => playback.stopAt(event.tick));
    mark.style.left = `${100 * replay.shareAt(event.tick)}%`;
    return { mark, tick: event.tick };
  });

  const bands = (spoilers ? replay.match.highlights : []).map(({ from, to }) => {
    const band = el("i", { class: "viewer-band" });
    band.style.left = `${100 * replay.shareAt(from)}%`;
    band.style.width = `${100 * (replay.shareAt(to) - replay.shareAt(from))}%`;
    return band;
  });

  const element = el(
    "div",
    { class: "viewer-timeline" },
    el("div", {}, ...marks.map(({ mark }) => mark), ...bands),
    slider,
  );
  const update = whenChanged(
    () => playback.tick,
    (now) => {
      slider.valueAsNumber = now;
      slider.setAttribute("aria-valuetext", t("viewer.tick", { tick: now }));
      slider.style.setProperty("--played", String(replay.shareAt(now)));
      for (const { mark, tick } of marks) mark.hidden = !spoilers && tick > now;
    },
  );
  return { element, update };
}

export function iconButton(name: Parameters<typeof icon>[0], label: string, onClick: () => void): HTMLElement {
  return button(
    { class: "viewer-button", "data-action": name, title: label, "aria-label": label },
    onClick,
    icon(name),
  );
}

/** Play, step, the current tick and the speed. */
export function transport({ playback }: Showing): Part {
  const play = iconButton("play", t("viewer.play"), () => playback.toggle());
  const tick = el("span", { class: "viewer-tick" });
  const speed = el(
    "select",
    { title: t("viewer.speed"), "aria-label": t("viewer.speed") },
    ...SPEEDS.map((value) => el("option", { value }, `${value}×`)),
  );
  speed.addEventListener("change", () => playback.setSpeed(Number(speed.value)));
  const showPlaying = whenChanged(
    () => playback.playing,
    (playing) => {
      play.title = playing ? t("viewer.pause") : t("viewer.play");
      play.setAttribute("aria-label", play.title);
      play.replaceChildren(icon(playing ? "pause" : "play"));
    },
  );
  const showSpeed = whenChanged(
    () => playback.speed,
    (value) => {
      speed.value = String(value);
    },
  );
  return {
    element: el(
      "div",
      { class: "viewer-transport" },
      play,
      iconButton("back", t("viewer.step_back"), () => playback.stopAt(playback.tick - 1)),
      iconButton("forward", t("viewer.step_forward"), () => playback.stopAt(playback.tick + 1)),
      speed,
      tick,
    ),
    update() {
      showPlaying();
      showSpeed();
      tick.dataset.number = String(playback.tick);
      setText(tick, t("viewer.tick", { tick: playback.tick }));
    },
  };
}

/** The switches for the camera in the stand and for highlights. */
export function viewSwitches({ playback, camera }: Showing, toggleCamera: () => void): Part {
  const toggle = (name: "camera" | "highlights", label: string, title: string, onClick: () => void): HTMLElement =>
    button(
      { class: "viewer-button text", "data-action": name, title, "aria-label": label },
      onClick,
      icon(name),
      el("span", {}, label),
    );
  const stand = toggle("camera", t("viewer.stand"), t("viewer.keys.camera"), toggleCamera);
  const highlights = toggle("highlights", t("viewer.highlights"), t("viewer.keys.highlights"), () =>
    playback.setHighlights(!playback.highlights),
  );
  const update = whenChanged(
    () => `${camera()} ${playback.highlights}`,
    () => {
      stand.setAttribute("aria-pressed", String(camera() === "stand"));
      highlights.setAttribute("aria-pressed", String(playback.highlights));
    },
  );
  return { element: el("div", { class: "viewer-switches" }, stand, highlights), update };
}

/** Puts text on the clipboard, and says `done`. */
type Copy = (text: string, done: string) => Promise<void>;

interface Toast {
  copy: Copy;
  /** Shows a notice for a moment. */
  say(text: string): void;
}

/** A button that a page adds to the viewer's own. */
export interface Tool {
  /** Its data-action. */
  name: string;
  label: string;
  onClick(now: Moment): void;
}

/** What is on screen when a tool is pressed. */
export interface Moment extends Toast {
  tick: number;
  replay: Replay;
}

export function toolButton(
  { replay, playback }: Showing,
  { name, label, onClick }: Tool,
  { copy, say }: Toast,
): HTMLElement {
  const press = (): void => onClick({ tick: playback.tick, replay, copy, say });
  return button({ class: "viewer-button text", "data-action": name }, press, label);
}

/** Copies text for any button. Its element is the notice that says so. */
export function clipboard(): Part & Toast {
  const toast = el("div", { class: "viewer-toast", role: "status" });
  let timer = 0;
  const say = (text: string): void => {
    clearTimeout(timer);
    toast.replaceChildren(text);
    timer = setTimeout(() => toast.replaceChildren(), TOAST_MILLISECONDS);
  };
  const copy: Copy = async (text, done) => {
    clearTimeout(timer);
    try {
      await navigator.clipboard.writeText(text);
      say(done);
    } catch {
      // A page on plain HTTP, as on a classroom's network, has no clipboard.
      const field = el("input", { readonly: true, value: text });
      toast.replaceChildren(el("label", {}, t("viewer.copy_this"), field));
      field.focus();
      field.select();
      field.addEventListener("blur", () => setTimeout(() => field.isConnected && toast.replaceChildren()));
    }
  };
  return { element: toast, copy, say };
}

/** The address of the page at `page` that opens on what is on screen now. */
export function linkTo({ playback, camera }: Showing, page: string): URL {
  const url = new URL(page, location.href);
  url.searchParams.set("tick", String(playback.tick));
  for (const name of ["camera", "highlights"]) url.searchParams.delete(name);
  if (camera() !== "above") url.searchParams.set("camera", camera());
  if (playback.highlights) url.searchParams.set("highlights", "true");
  return url;
}

export function linkButton(showing: Showing, page: string, copy: Copy): HTMLElement {
  return iconButton("link", t("viewer.link"), () => {
    const url = linkTo(showing, page);
    if (url.pathname === location.pathname) history.replaceState(history.state, "", url);
    void copy(url.href, t("viewer.link_copied", { tick: showing.playback.tick }));
  });
}

export function toggleFullscreen(element: HTMLElement): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void element.requestFullscreen();
}
