// The draft on the team page: saving it, and keeping up with an agent that saves it too.

import { t } from "messages:site.script";
import type { Editor } from "../editor/editor";
import { el, setText } from "../lib/dom";
import { type Answer, byId, fieldsOf, refresh, report, request, sleep } from "./regions";

const POLL_MS = 4000;

export class Draft {
  private readonly base: HTMLInputElement;
  private readonly note: HTMLInputElement;
  /** The code of the base draft, or null if the page came without it. */
  private savedCode: string | null;
  /** Saves and polls take turns, so that a poll never takes the owner's own save for an agent's. */
  private turn = Promise.resolve();

  constructor(
    private readonly form: HTMLFormElement,
    private readonly editor: Editor,
  ) {
    this.base = form.elements.namedItem("baseHash") as HTMLInputElement;
    this.note = form.elements.namedItem("note") as HTMLInputElement;
    // What was typed before the script arrived is an edit too.
    this.savedCode = "unsaved" in form.dataset ? null : byId<HTMLTextAreaElement>("code").defaultValue;
    this.showState();
    addEventListener("beforeunload", (event) => {
      if (!this.edited) return;
      event.preventDefault();
      event.returnValue = "unsaved"; // Chrome before 119 asks only if this is set
    });
  }

  private get edited(): boolean {
    return this.editor.value() !== this.savedCode;
  }

  showState(): void {
    const state = byId("save-state");
    state.className = this.edited ? "badge warning" : "badge success";
    setText(state, this.edited ? t("site.script.unsaved") : t("site.script.saved"));
  }

  /** Does what this button of the form would, without leaving the page unless it is Review. */
  save(pressed: HTMLButtonElement): void {
    void this.inTurn(async () => {
      const code = this.editor.value();
      const note = this.note.value;
      const fields = fieldsOf(this.form, pressed);
      const then = fields.get("then");
      if (then === "review") fields.delete("then"); // following that redirect would wait for the trial match
      setText(byId("save-state"), t("site.script.saving"));
      const answer = await request(this.form.action, fields);
      report(answer, "save-news");
      refresh(answer, "history");
      for (const done of document.querySelectorAll(".done")) done.remove();

      const hash = answer.url.searchParams.get("hash");
      if (answer.url.searchParams.has("done")) {
        this.savedCode = code;
        if (this.note.value === note) this.note.value = "";
        if (hash) this.base.value = hash;
        else if (!this.edited) this.adopt(answer);
      }
      this.showState();
      if (hash && then === "review") location.assign(this.inLeague(`/team/review/${hash}`));
    });
  }

  /** Keeps the banner up to date while the page is in view, and notices another's save. */
  async watch(): Promise<never> {
    for (;;) {
      await sleep(POLL_MS);
      if (!document.hidden) await this.inTurn(() => this.poll());
    }
  }

  private async poll(): Promise<void> {
    const standing = await request(this.inLeague("/team/standing"));
    if (!document.querySelector("#standing :focus-visible")) refresh(standing, "standing");
    const current = standing.page.getElementById("standing")?.dataset.draft;
    if (!current || current === this.base.value || document.getElementById("conflict")) return;
    if (this.edited) {
      this.tell("warning", t("site.script.overtaken"));
      return;
    }
    const answer = await request(this.inLeague("/team"));
    if (this.edited || !answer.page.getElementById("code")) return;
    this.adopt(answer);
    refresh(answer, "history", "versions");
    this.tell("info", t("site.script.followed"));
  }

  /** Takes the draft of a team page that was fetched. */
  private adopt({ page }: Answer): void {
    const textarea = byId<HTMLTextAreaElement>("code", page);
    this.editor.setValue(textarea.value);
    this.editor.showDiagnostics(JSON.parse(textarea.dataset.diagnostics ?? "[]"));
    this.savedCode = this.editor.value();
    this.base.value = byId("standing", page).dataset.draft ?? "";
  }

  /** An address in the league that this page shows. */
  private inLeague(path: string): string {
    return `${path}?league=${(this.form.elements.namedItem("league") as HTMLInputElement).value}`;
  }

  private tell(tone: string, text: string): void {
    const news = byId("save-news");
    if (news.textContent !== text) news.replaceChildren(el("p", { class: `notice ${tone}`, role: "status" }, text));
  }

  private inTurn(job: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(job).catch(reportError);
    return this.turn;
  }
}
