// The test match beside the editor.

import { t } from "messages:site.script";
import type { Editor } from "../editor/editor";
import { setText } from "../lib/dom";
import { mountViewer, type Viewer } from "../viewer/viewer";
import { byId, fieldsOf, refresh, report, request, sleep } from "./regions";

export class Simulator {
  readonly button = byId<HTMLButtonElement>("simulate");
  private viewer?: Viewer;
  private busy = false;

  constructor(
    private readonly form: HTMLFormElement,
    private readonly editor: Editor,
  ) {
    form.addEventListener("click", (event) => {
      const link = (event.target as Element).closest<HTMLElement>("[data-line], [data-seek]");
      if (!link) return;
      event.preventDefault();
      this.follow(link);
    });
    this.showReplay();
  }

  async play(): Promise<void> {
    if (this.busy) return;
    this.setBusy(true, t("site.script.playing"));
    const code = this.editor.value();
    const answer = await request(this.button.formAction, fieldsOf(this.form));
    const readyAt = performance.now() + Number(answer.page.getElementById("play-news")?.dataset.wait ?? 0);
    report(answer, "play-news");
    if (answer.status === 200) {
      refresh(answer, "result", "bot-report");
      this.showReplay();
      const forfeit = document.querySelector<HTMLElement>("#forfeit [data-line]");
      if (forfeit && code === this.editor.value()) this.follow(forfeit);
    }
    for (let left = readyAt - performance.now(); left > 0; left = readyAt - performance.now()) {
      this.setBusy(true, t("site.script.wait", { seconds: Math.ceil(left / 1000) }));
      await sleep(left % 1000);
    }
    this.setBusy(false, t("site.script.simulate"));
  }

  /** The button is never disabled outright, which would drop the keyboard's focus. */
  private setBusy(busy: boolean, label: string): void {
    this.busy = busy;
    this.button.setAttribute("aria-disabled", String(busy));
    setText(this.button, label);
  }

  private showReplay(): void {
    const { match, frames, trace, link } = document.querySelector<HTMLElement>("#result [data-match]")?.dataset ?? {};
    if (!match || !frames) return;
    this.viewer ??= mountViewer(byId("replay"), { mode: "compact", loop: false });
    void this.viewer.load({ match, frames, trace, link });
  }

  /** Goes to a line of the code, or to a tick of the replay. */
  private follow({ dataset: { line, column, seek } }: HTMLElement): void {
    if (line) {
      this.editor.jumpTo(Number(line), Number(column));
    } else {
      this.viewer?.pause();
      this.viewer?.seek(Number(seek));
    }
  }
}
