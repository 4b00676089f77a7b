// The code editor: a <textarea>, enhanced with CodeMirror when the binary was built with it.
//
// Either way the textarea holds the code and fires "input", so its form works as it would with no script.

import { t } from "messages:editor";
import { button, el, fill } from "../lib/dom";
import { grouped } from "../lib/text";
import { membersBefore } from "./completion";
import { type Diagnostic, type LineMark, offsetOf, type RichEditor, type Text } from "./text";

export type { Diagnostic };

/** The ops that a line spent. In a bundle, `from` has the lines of the user's files that it stands for. */
export interface LineCost {
  line: number;
  ops: number;
  heat: number;
  from?: { file: string; line: number }[];
}

export interface EditorOptions {
  /** Called on Ctrl-S or Cmd-S, wherever the focus is on the page. */
  onSave?(): void;
  /** Called after every edit by the user, and not after setValue. */
  onChange?(): void;
  /** The page's style-src nonce, which CodeMirror needs. The default is the textarea's data-nonce. */
  nonce?: string;
}

export interface Editor {
  value(): string;
  /** Replaces the code, and clears the diagnostics. */
  setValue(code: string): void;
  /** Marks these in the code and lists them under it, in place of any before. An edit dims the list. */
  showDiagnostics(diagnostics: Diagnostic[]): void;
  /** Shows these in a gutter, in place of any before. A plain textarea has no gutter. */
  showCosts(costs: LineCost[]): void;
  /** Calls the listener whenever the code changes, by an edit or by setValue. */
  watch(listener: () => void): void;
  /** Puts the cursor at a line and column, which count from 1, and shows it. */
  jumpTo(line: number, column?: number): void;
  focus(): void;
}

/** Wraps the textarea in a <div class="editor">, whose height is --editor-height. */
export async function mountEditor(textarea: HTMLTextAreaElement, options: EditorOptions = {}): Promise<Editor> {
  const problems = el("ul", { class: "editor-problems", "aria-live": "polite" });
  const frame = el("div", { class: "editor" });
  textarea.replaceWith(frame);
  frame.append(textarea, problems);
  textarea.spellcheck = false;
  textarea.wrap = "off";
  textarea.autocapitalize = "off";
  const watchers: (() => void)[] = [];
  const changed = (): void => {
    for (const watcher of watchers) watcher();
  };
  textarea.addEventListener("input", () => {
    problems.inert = true;
    options.onChange?.();
    changed();
  });
  document.addEventListener("keydown", (event) => {
    if (!options.onSave || !(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    if (!event.repeat) options.onSave();
  });

  const text = (await richText(textarea, options.nonce ?? textarea.dataset.nonce ?? "")) ?? plainText(textarea);
  const jumpTo = (line: number, column = 1): void => text.select(offsetOf(textarea.value, line, column));
  const showDiagnostics = (diagnostics: Diagnostic[]): void => {
    text.mark?.(diagnostics.filter(({ file }) => !file));
    problems.inert = false;
    fill(problems, ...diagnostics.map((diagnostic) => problem(diagnostic, jumpTo)));
  };
  return {
    value: () => textarea.value,
    setValue(code) {
      text.replace(code);
      showDiagnostics([]);
      changed();
    },
    showDiagnostics,
    showCosts: (costs) => text.markCosts?.(costs.map(costMark)),
    watch: (listener) => void watchers.push(listener),
    jumpTo,
    focus: text.focus,
  };
}

/** Writes 12K in either language, since the gutter is narrow. */
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

function costMark({ line, ops, heat, from = [] }: LineCost): LineMark {
  const places = from.map((place) => `${place.file} ${t("editor.line", { line: place.line })}`);
  return { line, heat, label: compact(ops), title: [`${grouped(ops)} ops`, ...places].join(" · ") };
}

function problem({ severity, message, file, line, column }: Diagnostic, jumpTo: Editor["jumpTo"]): HTMLElement {
  const place = (line: number): HTMLElement =>
    file
      ? el("span", { class: "muted" }, `${file} ${t("editor.line", { line })}`)
      : button({ class: "link" }, () => jumpTo(line, column), t("editor.line", { line }));
  return el(
    "li",
    {},
    el("span", { class: `badge ${severity}` }, severity === "error" ? t("editor.error") : t("editor.warning")),
    line ? place(line) : null,
    el("span", {}, message),
  );
}

async function richText(textarea: HTMLTextAreaElement, nonce: string): Promise<Text | undefined> {
  // If the bundle does not arrive, the textarea still edits and saves.
  const bundle: { enhance: RichEditor } | undefined = RICH_EDITOR_URL
    ? await import(RICH_EDITOR_URL).catch(() => undefined)
    : undefined;
  if (!bundle) return undefined;
  const phrases = {
    Find: t("editor.search.find"),
    Replace: t("editor.search.replace_with"),
    next: t("editor.search.next"),
    previous: t("editor.search.previous"),
    all: t("editor.search.all"),
    "match case": t("editor.search.match_case"),
    regexp: t("editor.search.regexp"),
    "by word": t("editor.search.by_word"),
    replace: t("editor.search.replace"),
    "replace all": t("editor.search.replace_all"),
    close: t("editor.search.close"),
    Completions: t("editor.completions"),
  };
  const label = textarea.getAttribute("aria-label") ?? textarea.labels[0]?.textContent ?? t("editor.label");
  const text = bundle.enhance(textarea, { nonce, label, phrases, membersBefore });
  textarea.after(el("p", { class: "editor-keys" }, t("editor.keys")));
  return text;
}

function plainText(textarea: HTMLTextAreaElement): Text {
  return {
    replace(code) {
      textarea.value = code;
    },
    select(offset) {
      textarea.focus();
      textarea.setSelectionRange(offset, offset);
      const linesAbove = textarea.value.slice(0, offset).split("\n").length - 1;
      const lineHeight = Number.parseFloat(getComputedStyle(textarea).lineHeight);
      textarea.scrollTop = linesAbove * lineHeight - textarea.clientHeight / 2;
    },
    focus: () => textarea.focus(),
  };
}
