// Keyboard shortcuts, and the list of them.

import { t } from "messages:viewer";
import { button, el } from "../lib/dom";
import { TICKS_PER_SECOND } from "./field";
import { SPEEDS } from "./playback";
import type { Part, Showing } from "./widgets";

interface Shortcut {
  /** The keys as they are listed. */
  caps: string[];
  label: string;
  /** What to do, by KeyboardEvent.key in lower case. */
  keys: Record<string, () => void>;
}

export interface KeyboardOptions {
  /** Keys pressed in here are the viewer's. */
  root: HTMLElement;
  /** Whether keys pressed while nothing has the focus are the viewer's too. */
  wholePage: boolean;
  toggleFullscreen(): void;
  toggleCamera(): void;
  toggleDebug?: () => void;
}

const SKIP_TICKS = 5 * TICKS_PER_SECOND;
/** A jump to a goal lands this far before it, to show the move. */
const BUILD_UP_TICKS = 3 * TICKS_PER_SECOND;

/** Listens for shortcuts. Its element is their list, which toggle shows and hides. */
export function keyboard(showing: Showing, options: KeyboardOptions): Part & { toggle(): void } {
  const toggle = (): void => {
    if (dialog.open) dialog.close();
    else dialog.showModal();
  };
  const shortcuts = [
    ...shortcutsFor(showing, options),
    { caps: ["?"], label: t("viewer.keys.title"), keys: { "?": toggle } },
  ];
  const actions = new Map(shortcuts.flatMap(({ keys }) => Object.entries(keys)));
  const rows = shortcuts.flatMap(({ caps, label }) => [
    el("dt", {}, ...caps.map((cap) => el("kbd", {}, cap))),
    el("dd", {}, label),
  ]);
  const dialog = el(
    "dialog",
    { class: "card viewer-keys", "aria-label": t("viewer.keys.title") },
    el("h2", {}, t("viewer.keys.title")),
    el("dl", {}, ...rows),
    button({ class: "button small" }, toggle, t("viewer.close")),
  );

  const onKey = (event: KeyboardEvent): void => {
    const action = actions.get(event.key.toLowerCase());
    if (!action || !isForViewer(event, options)) return;
    event.preventDefault();
    action();
  };
  // A button keeps the focus after a click of the mouse, and Space would press it again instead of playing.
  const onClick = ({ detail }: MouseEvent): void => {
    const focused = document.activeElement;
    if (detail === 0 || dialog.open || !focused?.matches("button, summary")) return;
    if (options.root.contains(focused)) dialog.parentElement?.focus({ preventScroll: true });
  };
  const listening = new AbortController();
  document.addEventListener("keydown", onKey, { signal: listening.signal });
  options.root.addEventListener("click", onClick, { signal: listening.signal });
  return { element: dialog, toggle, destroy: () => listening.abort() };
}

function isForViewer(event: KeyboardEvent, { root, wholePage }: KeyboardOptions): boolean {
  const { target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element))
    return false;
  if (!root.contains(target)) return wholePage && target === document.body;
  if (target.matches("select, input:not([type=range])")) return false;
  return !(event.key === " " && target.matches("button, summary"));
}

function shortcutsFor({ replay, playback, spoilers }: Showing, options: KeyboardOptions): Shortcut[] {
  const toggle = (): void => playback.toggle();
  const step = (ticks: number) => (): void => playback.stopAt(playback.tick + ticks);
  const skip = (ticks: number) => (): void => playback.seek(playback.tick + ticks);
  const gear = (change: number) => (): void =>
    playback.setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + change] ?? playback.speed);
  const buildUps = replay.goals.map(({ tick }) => Math.max(0, tick - BUILD_UP_TICKS));
  const watchFrom = (tick: number | undefined): void => {
    if (tick === undefined) return;
    playback.seek(tick);
    playback.play();
  };
  const goalKeys = {
    // A second's grace lets repeated presses go further back while play runs on.
    p: () => watchFrom(buildUps.findLast((tick) => tick < playback.tick - TICKS_PER_SECOND)),
    n: () => watchFrom(buildUps.find((tick) => tick > playback.tick)),
  };
  const shortcuts: (Shortcut | false | undefined)[] = [
    { caps: [t("viewer.keys.space"), "K"], label: t("viewer.keys.play"), keys: { " ": toggle, k: toggle } },
    { caps: ["←", "→"], label: t("viewer.keys.step"), keys: { arrowleft: step(-1), arrowright: step(1) } },
    { caps: ["J", "L"], label: t("viewer.keys.skip"), keys: { j: skip(-SKIP_TICKS), l: skip(SKIP_TICKS) } },
    spoilers && { caps: ["P", "N"], label: t("viewer.keys.goal"), keys: goalKeys },
    { caps: ["−", "+"], label: t("viewer.keys.speed"), keys: { "-": gear(-1), "+": gear(1), "=": gear(1) } },
    { caps: ["0"], label: t("viewer.keys.restart"), keys: { "0": () => playback.seek(0) } },
    { caps: ["C"], label: t("viewer.keys.camera"), keys: { c: options.toggleCamera } },
    {
      caps: ["H"],
      label: t("viewer.keys.highlights"),
      keys: { h: () => playback.setHighlights(!playback.highlights) },
    },
    { caps: ["F"], label: t("viewer.fullscreen"), keys: { f: options.toggleFullscreen } },
    options.toggleDebug && { caps: ["D"], label: t("viewer.debug.title"), keys: { d: options.toggleDebug } },
  ];
  return shortcuts.filter((shortcut): shortcut is Shortcut => Boolean(shortcut));
}
