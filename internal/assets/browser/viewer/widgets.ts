// Small pieces of interface that the viewer's parts share.

import { t } from "messages:viewer";
import { button, type Child, el, svg } from "../lib/dom";
import type { CameraName } from "./camera";
import type { Log, Side } from "./data";
import type { Playback } from "./playback";
import type { Replay } from "./replay";

/** A piece of a viewer. It is updated on every change, which is every frame while playing. */
export interface Part {
  element: HTMLElement;
  update?(): void;
  destroy?(): void;
}

/** The match that a part shows, and its clock. */
export interface Showing {
  replay: Replay;
  playback: Playback;
  /** False when nothing may be shown ahead of play. */
  spoilers: boolean;
  /** The camera in use. */
  camera(): CameraName;
}

const ICONS = {
  play: "M8 5.5v13L18.5 12z",
  pause: "M7 5.5h2.5v13H7zM14.5 5.5H17v13h-2.5z",
  back: "M17 7v10l-7-5zM6.5 7v10",
  forward: "M7 7v10l7-5zM17.5 7v10",
  fullscreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  link: "M10 14a4 4 0 0 0 5.7 0l3.5-3.5a4 4 0 0 0-5.7-5.7L12 6.3M14 10a4 4 0 0 0-5.7 0l-3.5 3.5a4 4 0 0 0 5.7 5.7L12 17.7",
  camera: "M3 7h12v10H3zM15 11l6-3.5v9L15 13",
  highlights: "M12 3.5l2.6 5.5 5.9.8-4.3 4.2 1 6-5.2-2.9L6.8 20l1-6L3.5 9.8 9.4 9z",
  keys: "M3 6h18v12H3zM7 10h.01M10.3 10h.01M13.7 10h.01M17 10h.01M8 14h8",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  return svg(
    "svg",
    { viewBox: "0 0 24 24", class: `viewer-icon ${name}`, "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/** A team's colour and shape. */
export function kit(side: Side): HTMLElement {
  return el("span", { class: `viewer-kit ${side}`, "aria-hidden": "true" });
}

export function card(name: string, title: string, ...content: Child[]): HTMLElement {
  return el("section", { class: `card viewer-card viewer-${name}` }, el("h2", {}, title), ...content);
}

/** A row of buttons of which one is pressed: at first, the first. */
export function chooser<Value>(choices: [Value, ...Child[]][], onChoose: (value: Value) => void): HTMLElement {
  const buttons = choices.map(([value, ...label], index) =>
    button(
      { "aria-pressed": String(index === 0) },
      () => {
        for (const [other, each] of buttons.entries()) each.setAttribute("aria-pressed", String(other === index));
        onChoose(value);
      },
      ...label,
    ),
  );
  return el("div", { class: "segmented", role: "group" }, ...buttons);
}

export function teamChoice(replay: Replay, side: Side): [Side, ...Child[]] {
  return [side, kit(side), replay.name(side)];
}

/** A button that stops the replay at a tick. */
export function tickButton(playback: Playback, tick: number): HTMLElement {
  return button({ class: "link" }, () => playback.stopAt(tick), t("viewer.tick", { tick }));
}

export function logLine({ tick, level, text }: Log, earlier = false): HTMLElement {
  return el(
    "li",
    { "data-level": level, class: earlier && "earlier" },
    el("span", {}, String(tick)),
    el("span", {}, text),
  );
}

/** Wraps an update so that it runs only when `key` gives something new. */
export function whenChanged<Key>(key: () => Key, update: (value: Key) => void): () => void {
  let last: { value: Key } | undefined;
  return () => {
    const value = key();
    if (last && last.value === value) return;
    last = { value };
    update(value);
  };
}
