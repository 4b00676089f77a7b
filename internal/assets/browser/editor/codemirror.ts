// The entry point of `npm run bundle`, and the only file that imports from npm. Its look is in editor.css.

import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
  ifNotIn,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  GutterMarker,
  gutter,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { type LineMark, offsetOf, type RichEditor, type RichOptions } from "./text";

/** Marks a change that the page made, not the user. */
const fromPage = Annotation.define<true>();

export const enhance: RichEditor = (textarea, options) => {
  const keepTextarea = EditorView.updateListener.of((update) => {
    if (!update.docChanged) return;
    textarea.value = update.state.doc.toString();
    if (!update.transactions.some((change) => change.annotation(fromPage))) {
      textarea.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  const costs = new Compartment();
  const view = new EditorView({
    doc: textarea.value,
    extensions: [keepTextarea, EditorState.readOnly.of(textarea.readOnly), extensions(options), costs.of([])],
  });
  const hadFocus = document.activeElement === textarea;
  textarea.before(view.dom);
  textarea.hidden = true;
  for (const label of textarea.labels) label.addEventListener("click", () => view.focus());
  if (hadFocus) {
    view.dispatch({ selection: { anchor: textarea.selectionStart } });
    view.focus();
  }

  return {
    replace: (code) =>
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code }, annotations: fromPage.of(true) }),
    select(offset) {
      view.dispatch({
        selection: { anchor: offset },
        effects: EditorView.scrollIntoView(offset, { y: "nearest", yMargin: 60 }),
      });
      view.focus();
    },
    focus: () => view.focus(),
    mark(diagnostics) {
      const marks = diagnostics.flatMap(({ severity, message, line, column = 1 }) => {
        if (!line) return [];
        const from = offsetOf(textarea.value, line, column);
        const to = Math.max(view.state.wordAt(from)?.to ?? 0, Math.min(from + 1, view.state.doc.lineAt(from).to));
        return { from, to, severity, message };
      });
      view.dispatch(setDiagnostics(view.state, marks));
    },
    markCosts(marks) {
      view.dispatch({ effects: costs.reconfigure(marks.length > 0 ? costGutter(marks) : []) });
    },
  };
};

class CostMarker extends GutterMarker {
  constructor(private readonly mark: LineMark) {
    super();
    this.elementClass = `heat-${mark.heat}`;
  }

  override toDOM(): Node {
    return Object.assign(document.createElement("span"), { textContent: this.mark.label, title: this.mark.title });
  }
}

function costGutter(marks: LineMark[]): Extension {
  const markers = new Map(marks.map((mark) => [mark.line, new CostMarker(mark)]));
  return gutter({
    class: "cm-costs",
    lineMarker: ({ state }, { from }) => markers.get(state.doc.lineAt(from).number) ?? null,
  });
}

/** Left to type over a selection itself, Chrome adds a style attribute, which a strict policy reports as an error. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || data === null || from === to) return false;
    const insert = () =>
      view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    const handlers = view.state.facet(EditorView.inputHandler); // such as the one that puts brackets around it
    if (!handlers.some((handle) => handle(view, from, to, data, insert))) view.dispatch(insert());
    return true;
  },
});

function extensions({ nonce, label, phrases, membersBefore }: RichOptions): Extension {
  const language = javascript({ typescript: true });
  const complete: CompletionSource = (context) => {
    const from = context.matchBefore(/[\w$]*/)?.from ?? context.pos;
    const before = context.state.sliceDoc(0, from);
    if (from === context.pos && !before.endsWith(".") && !context.explicit) return null;
    const options = membersBefore(before).map(({ name, detail, help, callable }) => ({
      label: name,
      detail,
      info: help,
      type: callable ? "function" : "property",
    }));
    return { from, options, validFor: /^[\w$]*$/ };
  };
  return [
    EditorView.cspNonce.of(nonce),
    typeOverSelection,
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.lineWrapping,
    EditorState.phrases.of(phrases),
    EditorState.tabSize.of(2),
    language,
    language.language.data.of({ autocomplete: ifNotIn(["String", "RegExp", "LineComment", "BlockComment"], complete) }),
    syntaxHighlighting(classHighlighter),
    lintGutter(),
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ icons: false }),
    // CodeMirror lets Tab leave the editor straight after Escape.
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
    ]),
  ];
}
