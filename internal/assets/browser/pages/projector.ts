// Projector mode. Between rounds it shows the board that the server renders for the eve of the next one. It changes
// boards without leaving the page, which would end full screen, and keeps the address in step, so a reload resumes.

import { t } from "messages:public.script";
import { fill } from "../lib/dom";
import { keepFitted } from "../public/fit";
import { Show, type Tie } from "../public/show";
import { PATIENCE_MS, refresh, request } from "../site/regions";
import { fetchJson } from "../viewer/data";

function find(selector: string): HTMLElement {
  return document.querySelector(selector) as HTMLElement;
}

const [board, pitch, verdict, caption] = [find("#live"), find("#pitch"), find("#verdict"), find("#caption")];
const [trouble, skips, auto] = [find("#trouble"), find("#skips"), find("[data-command=auto]")];
const isOn = (command: string): boolean => find(`[data-command=${command}]`).getAttribute("aria-pressed") === "true";
const automatic = (): boolean => isOn("auto");
const show = new Show({ pitch, verdict, caption, reveal, automatic });
let busy = false;

/** How the matches are shown. A choice that is on has this value in the address. */
const choices: Record<string, { value: string; apply(on: boolean): void }> = {
  camera: { value: "stand", apply: (on) => show.setCamera(on ? "stand" : "above") },
  highlights: { value: "true", apply: (on) => show.setHighlights(on) },
};

function reveal(scene: HTMLElement): void {
  for (const other of [board, pitch, verdict]) other.hidden = other !== scene;
  skips.hidden = scene === board;
  if (scene === board) fill(caption);
  else scene.focus({ preventScroll: true }); // the viewer's own keys need the focus
}

/** Does one thing at a time, and ends at the board, with the reason if it failed. */
async function attempt(job: () => Promise<void>): Promise<void> {
  if (busy) return;
  busy = true;
  trouble.hidden = true;
  await job().catch((error: Error) => {
    fill(trouble, error.message);
    trouble.hidden = false;
  });
  reveal(board);
  busy = false;
}

async function openBoard(url: string): Promise<void> {
  const answer = await request(url, PATIENCE_MS.poll);
  if (!answer.page.getElementById(board.id)) throw new Error(t("public.script.offline"));
  history.replaceState(null, "", url);
  for (const name of Object.keys(choices)) remember(name);
  refresh(answer, board.id);
}

function remember(name: string): void {
  const url = new URL(location.href);
  if (isOn(name)) url.searchParams.set(name, choices[name]?.value ?? "");
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

function choose(name: string, on: boolean): void {
  find(`[data-command=${name}]`).setAttribute("aria-pressed", String(on));
  choices[name]?.apply(on);
  remember(name);
}

async function playRound(): Promise<void> {
  const { results = "", roundName = "", next = "", matches = "", round = "", reveal: revealUrl } = board.dataset;
  const { ties } = await fetchJson<{ ties: Tie[] }>(results);
  const chosen = [...board.querySelectorAll<HTMLElement>("[data-slot]")];
  await show.play(
    roundName,
    chosen.flatMap(({ dataset }) => ties[Number(dataset.slot)] ?? []),
    matches,
  );
  if (revealUrl) {
    const { status } = await request(revealUrl, PATIENCE_MS.save, new URLSearchParams({ round }));
    if (status !== 200) throw new Error(t("public.script.not_revealed"));
  }
  await openBoard(next);
}

const commands: Record<string, () => unknown> = {
  next: () => (board.hidden ? show.skip("next") : document.getElementById("start")?.click()),
  tie: () => show.skip("tie"),
  round: () => show.skip("round"),
  previous: () => document.getElementById("previous")?.click(),
  auto: () => auto.setAttribute("aria-pressed", String(!automatic())),
  camera: () => choose("camera", !isOn("camera")),
  highlights: () => choose("highlights", !isOn("highlights")),
  fullscreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
};

// A presenter's remote control sends Page Down and Page Up.
const keys: Record<string, string> = {
  enter: "next",
  pagedown: "next",
  t: "tie",
  r: "round",
  b: "previous",
  pageup: "previous",
  a: "auto",
  c: "camera",
  h: "highlights",
  f: "fullscreen",
};

find("[data-command=fullscreen]").hidden = !document.fullscreenEnabled;
for (const [name, { value }] of Object.entries(choices))
  choose(name, new URLSearchParams(location.search).get(name) === value);
keepFitted(board, { "--fit-table": ".projector-table", "--fit-fixtures": "#fixtures" });

document.addEventListener("keydown", (event) => {
  const command = commands[keys[event.key.toLowerCase()] ?? ""];
  if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && (event.target as Element).closest("a, button")) return;
  event.preventDefault();
  if (!event.repeat) command();
});

document.addEventListener("click", (event) => {
  const control = (event.target as Element).closest<HTMLElement>("a, button");
  if (!control) return;
  if (control.id === "start") void attempt(playRound);
  if (control instanceof HTMLAnchorElement && control.closest("[data-board]")) {
    event.preventDefault();
    void attempt(() => openBoard(control.href));
  }
  commands[control.dataset.command ?? ""]?.();
  if (event.detail > 0) control.blur(); // after a click of the mouse, Enter still means "next"
});
