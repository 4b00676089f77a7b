// The tools that turn the moment on screen into a drill.

import { t } from "messages:viewer";
import type { Moment, Tool } from "./controls";
import { fetchJson, SIDES, type Side } from "./data";

/** The reader's own side if it has just one, or else the side with the ball. */
function sideOf({ tick, replay }: Moment): Side {
  const [own, other] = SIDES.filter((side) => replay.match.bots?.[side]);
  return (other ? undefined : own) ?? replay.sceneAt(tick).owner?.side ?? "home";
}

/** Copies the view that `url` gives for a tick and a side. */
export function copyPosition(url: string): Tool {
  return {
    name: "position",
    label: t("viewer.drill.copy"),
    async onClick(now) {
      const side = sideOf(now);
      try {
        const view = await fetchJson<unknown>(`${url}?tick=${now.tick}&side=${side}`);
        await now.copy(JSON.stringify(view), t("viewer.drill.copied", { team: now.replay.name(side) }));
      } catch (error) {
        now.say((error as Error).message);
      }
    },
  };
}

/** Submits a form, with the tick that follows the one on screen. */
export function playOn(form: HTMLFormElement): Tool {
  return {
    name: "play-on",
    label: t("viewer.drill.play_on"),
    onClick({ tick, replay }) {
      (form.elements.namedItem("tick") as HTMLInputElement).value = String(Math.min(tick + 1, replay.lastTick));
      form.requestSubmit();
    },
  };
}
