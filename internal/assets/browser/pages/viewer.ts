// Mounts a replay on every <div data-viewer data-match="URL" data-frames="URL">. It may also have data-mode,
// data-speed, data-link, data-camera="stand", data-highlights, data-loop="false", data-autoplay="false", and
// data-trace or else data-trace-home and data-trace-away: see ViewerOptions. data-position="URL" offers to copy a
// position, and a <form id="play-on"> to play on from it. In full mode, the page's address may give tick, camera and
// highlights.

import { CAMERAS } from "../viewer/camera";
import { copyPosition, playOn } from "../viewer/drills";
import { type Mode, mountViewer } from "../viewer/viewer";

export { mountViewer };

function flag(value: string | undefined): boolean | undefined {
  return value === undefined ? undefined : value !== "false";
}

function integer(value: string | null): number | undefined {
  const number = Number.parseInt(value ?? "", 10);
  return Number.isNaN(number) ? undefined : number;
}

for (const element of document.querySelectorAll<HTMLElement>("[data-viewer]")) {
  const data = element.dataset;
  const mode = (data.mode ?? "full") as Mode;
  const query = new URLSearchParams(mode === "full" ? location.search : "");
  const form = document.querySelector<HTMLFormElement>("#play-on");
  const viewer = mountViewer(element, {
    mode,
    tools: [...(data.position ? [copyPosition(data.position)] : []), ...(form ? [playOn(form)] : [])],
    match: data.match,
    frames: data.frames,
    trace: data.trace ?? { home: data.traceHome, away: data.traceAway },
    link: data.link,
    tick: integer(query.get("tick")),
    camera: CAMERAS.find((name) => name === (query.get("camera") ?? data.camera)),
    highlights: flag(query.get("highlights") ?? data.highlights),
    speed: Number(data.speed ?? 1),
    loop: flag(data.loop),
    autoplay: flag(data.autoplay),
  });
  // The switch of language reloads the page, which should come back to the same moment.
  const back = document.querySelector<HTMLInputElement>(".switches [name=next]");
  if (mode !== "full" || !back) continue;
  back.form?.addEventListener("submit", () => {
    const here = viewer.linkTo(location.href);
    if (here) back.value = here.pathname + here.search;
  });
}
