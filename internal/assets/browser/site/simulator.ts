// The test match beside the editor.

import { t } from "messages:site.script";
import type { Editor } from "../editor/editor";
import { setText } from "../lib/dom";
import { mountViewer, type Viewer } from "../viewer/viewer";
import { byId, fieldsOf, PATIENCE_MS, refresh, report, request, sleep } from "./regions";

export class Simulator {
  readonly button = byId<HTMLButtonElement>("simulate");
  private viewer?: Viewer;
  private busy = false;
  /** A request for a profile, made during the wait that follows its match. */
  private queued?: HTMLButtonElement;
  /** The code that the result on show is about, and the code that the refusal is about. */
  private playedCode = byId<HTMLTextAreaElement>("code").defaultValue;
  private triedCode = this.playedCode;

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
    editor.watch(() => this.showFreshness());
    this.showReplay();
    this.showFreshness();
  }

  /** Plays a new match or, for the button in a result, that match again with a profile. */
  async play(pressed = this.button): Promise<void> {
    if (pressed !== this.button) setText(pressed, t("site.script.playing"));
    if (this.busy) {
      if (pressed !== this.button) this.queued = pressed;
      return;
    }
    this.setBusy(true, t("site.script.playing"));
    const code = this.editor.value();
    const answer = await request(this.button.formAction, PATIENCE_MS.match, fieldsOf(this.form, pressed));
    const readyAt = performance.now() + Number(answer.page.getElementById("play-news")?.dataset.wait ?? 0);
    report(answer, "play-news");
    this.triedCode = code;
    if (answer.status === 200) {
      this.playedCode = code;
      this.queued = undefined;
      refresh(answer, "result", "bot-report");
      this.showReplay();
    }
    const profile = document.getElementById("profile");
    if (profile && !this.queued) setText(profile, t("site.script.profile"));
    this.showFreshness();
    if (answer.status === 200 && !this.stale) this.point();
    for (let left = readyAt - performance.now(); left > 0; left = readyAt - performance.now()) {
      this.setBusy(true, t("site.script.wait", { seconds: Math.ceil(left / 1000) }));
      await sleep(left % 1000);
    }
    this.setBusy(false, t("site.script.simulate"));
    const queued = this.queued;
    this.queued = undefined;
    if (queued) await this.play(queued);
  }

  private get stale(): boolean {
    return this.editor.value() !== this.playedCode;
  }

  /** Marks the result as old while the code differs from what played, and takes away all that points at a line. */
  private showFreshness(): void {
    const stale = this.stale && byId("result").childElementCount > 0;
    byId("play").toggleAttribute("data-stale", stale);
    byId("stale").hidden = !stale;
    for (const link of byId("play").querySelectorAll<HTMLElement>("[data-line]")) link.inert = stale;
    this.editor.showCosts(stale ? [] : JSON.parse(document.getElementById("costs")?.dataset.gutter ?? "[]"));
    if (this.editor.value() !== this.triedCode) document.querySelector("#play-news [data-code=code_invalid]")?.remove();
  }

  /** Goes to the line of a forfeit, or shows a profile. */
  private point(): void {
    const costs = document.getElementById("costs");
    const forfeit = document.querySelector<HTMLElement>("#forfeit [data-line]");
    if (costs) costs.focus();
    else if (forfeit) this.follow(forfeit);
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
      byId("replay").scrollIntoView({ block: "nearest" });
    }
  }
}
