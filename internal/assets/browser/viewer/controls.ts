// The timeline and the buttons under the pitch.

import { t } from "messages:viewer";
import { button, el, setText } from "../lib/dom";
import { SPEEDS } from "./playback";
import { describeScorer } from "./scoreboard";
import { icon, type Part, type Showing, whenChanged } from "./widgets";

const TOAST_MILLISECONDS = 2500;

export function timeline({ replay, playback, spoilers }: Showing): Part {
  const slider = el("input", { type: "range", min: 0, max: replay.lastTick, "aria-label": t("viewer.timeline") });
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
    mark.style.left = `${(100 * event.tick) / replay.lastTick}%`;
    return { mark, tick: event.tick };
  });

  const element = el("div", { class: "viewer-timeline" }, el("div", {}, ...marks.map(({ mark }) => mark)), slider);
  const update = whenChanged(
    () => playback.tick,
    (now) => {
      slider.valueAsNumber = now;
      slider.setAttribute("aria-valuetext", t("viewer.tick", { tick: now }));
      slider.style.setProperty("--played", String(now / replay.lastTick));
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

/** Copies a link to the current tick of the page at `page`. */
export function linkButton({ playback }: Showing, page: string): Part {
  const toast = el("div", { class: "viewer-toast", role: "status" });
  let timer = 0;
  const copy = async (): Promise<void> => {
    const url = new URL(page, location.href);
    url.searchParams.set("tick", String(playback.tick));
    if (url.pathname === location.pathname) history.replaceState(history.state, "", url);
    clearTimeout(timer);
    try {
      await navigator.clipboard.writeText(url.href);
      toast.replaceChildren(t("viewer.link_copied", { tick: playback.tick }));
      timer = setTimeout(() => toast.replaceChildren(), TOAST_MILLISECONDS);
    } catch {
      // A page on plain HTTP, as on a classroom's network, has no clipboard.
      const field = el("input", { readonly: true, value: url.href });
      toast.replaceChildren(el("label", {}, t("viewer.link_copy"), field));
      field.focus();
      field.select();
      field.addEventListener("blur", () => setTimeout(() => field.isConnected && toast.replaceChildren()));
    }
  };
  return { element: el("div", { class: "viewer-link" }, iconButton("link", t("viewer.link"), copy), toast) };
}

export function toggleFullscreen(element: HTMLElement): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void element.requestFullscreen();
}
