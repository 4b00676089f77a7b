// The draft on the team page: saving it, and keeping up with an agent that saves it too.

import { t } from "messages:site.script";
import type { Diagnostic, Editor } from "../editor/editor";
import { setText } from "../lib/dom";
import { byId, fieldsOf, PATIENCE_MS, refresh, report, request, tell, wasLost } from "./regions";

/** The current draft, as a team page has it. */
interface Stored {
  hash: string;
  code: string;
  byOwner: boolean;
  diagnostics: Diagnostic[];
}

function storedIn(page: Document): Stored | undefined {
  const textarea = page.querySelector<HTMLTextAreaElement>("textarea#code");
  if (!textarea) return undefined;
  return {
    hash: byId("standing", page).dataset.draft ?? "",
    code: textarea.defaultValue,
    byOwner: textarea.dataset.savedBy === "owner",
    diagnostics: JSON.parse(textarea.dataset.diagnostics ?? "[]"),
  };
}

/** What the owner has typed. */
interface Edit {
  code: string;
  note: string;
}

export class Draft {
  private readonly base: HTMLInputElement;
  private readonly note: HTMLInputElement;
  /** The code of the base draft, or null if the page came without it. */
  private savedCode: string | null = null;
  private broken = false;
  /** A save that the server may or may not have received. */
  private unanswered?: Edit;
  /** The newer draft that the owner has been told of. */
  private announced = "";
  private saves = Promise.resolve();
  /** Odd during a save. A page fetched under an earlier count may be from before the owner's own save. */
  private saveCount = 0;

  constructor(
    private readonly form: HTMLFormElement,
    private readonly editor: Editor,
  ) {
    this.base = form.elements.namedItem("baseHash") as HTMLInputElement;
    this.note = form.elements.namedItem("note") as HTMLInputElement;
    // What was typed before the script arrived is an edit too.
    const stored = storedIn(document);
    if (stored && !("unsaved" in form.dataset)) this.rebase(stored);
    this.showState();
    editor.watch(() => this.showState());
    addEventListener("beforeunload", (event) => {
      if (!this.edited) return;
      event.preventDefault();
      event.returnValue = "unsaved"; // Chrome before 119 asks only if this is set
    });
  }

  private get edited(): boolean {
    return this.editor.value() !== this.savedCode;
  }

  private get saving(): boolean {
    return this.saveCount % 2 === 1;
  }

  private showState(): void {
    const [tone, text] = this.saving
      ? ["", t("site.script.saving")]
      : this.edited
        ? ["warning", t("site.script.unsaved")]
        : this.broken
          ? ["error", t("site.script.saved_broken")]
          : ["success", t("site.script.saved")];
    byId("save-state").className = `badge ${tone}`;
    setText(byId("save-state"), text);
  }

  /** Does what this button of the form would, without leaving the page unless that leads to the review. */
  save(pressed: HTMLButtonElement): void {
    this.saves = this.saves.then(async () => {
      if (!pressed.isConnected) return; // the first click of two has settled the conflict
      this.saveCount++;
      this.showState();
      await this.submit(pressed).catch(reportError);
      this.saveCount++;
      this.showState();
    });
  }

  private async submit(pressed: HTMLButtonElement): Promise<void> {
    // An earlier save that did arrive would otherwise conflict with this one.
    if (this.unanswered) this.settle(storedIn((await request(this.inLeague("/team"), PATIENCE_MS.poll)).page));
    const edit = { code: this.editor.value(), note: this.note.value };
    const answer = await request(this.form.action, PATIENCE_MS.save, fieldsOf(this.form, pressed));
    const { pathname, searchParams } = answer.url;
    const reviewed = /^\/team\/review\/(\w+)$/.exec(pathname)?.[1];
    if (reviewed) {
      this.accept(edit, reviewed);
      byId("save-news").replaceChildren();
      location.assign(answer.url);
      return;
    }
    report(answer, "save-news");
    refresh(answer, "history");
    document.querySelector(".done")?.remove();

    const stored = storedIn(answer.page);
    const hash = searchParams.get("hash");
    if (hash) {
      this.accept(edit, hash);
      if (stored?.hash === hash) this.rebase(stored);
    } else if (searchParams.get("done") === "set-aside") {
      this.accept(edit, this.base.value);
      if (stored && !this.edited) this.adopt(stored);
    } else if (wasLost(answer)) {
      this.unanswered = edit;
    }
  }

  /** Records that the server has an edit. */
  private accept({ code, note }: Edit, hash: string): void {
    this.savedCode = code;
    this.base.value = hash;
    this.broken = false;
    this.unanswered = undefined;
    if (this.note.value === note) this.note.value = "";
  }

  /** Reports whether the stored draft is the save that went unanswered, and accepts it if so. */
  private settle(stored?: Stored): boolean {
    if (!this.unanswered || stored?.code !== this.unanswered.code) return false;
    this.accept(this.unanswered, stored.hash);
    this.rebase(stored);
    return true;
  }

  private rebase({ hash, code, diagnostics }: Stored): void {
    this.base.value = hash;
    this.savedCode = code;
    this.broken = diagnostics.some(({ severity }) => severity === "error");
    if (!this.edited) this.editor.showDiagnostics(diagnostics);
    this.showState();
  }

  private adopt(stored: Stored): void {
    this.editor.setValue(stored.code);
    this.rebase(stored);
  }

  /** A note that is being typed is about the code on screen, so it holds that code there too. */
  private get inUse(): boolean {
    return this.edited || this.note.value !== "" || document.getElementById("conflict") !== null;
  }

  /** Follows the team's current draft, which has this hash, or says why the page cannot. */
  async notice(hash: string): Promise<void> {
    if (this.saving || hash === this.base.value || (hash === this.announced && this.inUse)) return;
    const saveCount = this.saveCount;
    const answer = await request(this.inLeague("/team"), PATIENCE_MS.poll);
    const stored = storedIn(answer.page);
    if (!stored || saveCount !== this.saveCount || stored.hash === this.base.value) return;
    refresh(answer, "history");
    this.announced = stored.hash;
    const newer = stored.byOwner ? t("site.script.newer.owner") : t("site.script.newer.agent");
    if (this.settle(stored)) {
      tell("save-news", "success", t("site.script.saved_after_all"));
    } else if (!this.inUse) {
      this.adopt(stored);
      tell("save-news", "info", newer, " ", t("site.script.followed"));
    } else if (!document.getElementById("conflict")) {
      tell("save-news", "warning", newer, " ", t("site.script.overtaken"));
    }
  }

  /** An address in the league that this page shows. */
  inLeague(path: string): string {
    return `${path}?league=${(this.form.elements.namedItem("league") as HTMLInputElement).value}`;
  }
}
