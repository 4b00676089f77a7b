// The team page. Its form works without this script, which keeps the page, and the editor's undo, between actions.

import { mountEditor } from "../editor/editor";
import { checker } from "../site/checker";
import { Draft } from "../site/draft";
import { byId } from "../site/regions";
import { Simulator } from "../site/simulator";
import { watchStanding } from "../site/standing";

const form = byId<HTMLFormElement>("draft");
const textarea = byId<HTMLTextAreaElement>("code");
const editor = await mountEditor(textarea, { onSave: () => form.requestSubmit(byId("save")) });
const draft = new Draft(form, editor);
const simulator = new Simulator(form, editor);
const check = checker(editor);

textarea.addEventListener("input", check);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const pressed = event.submitter as HTMLButtonElement;
  if (pressed.formAction === simulator.button.formAction) void simulator.play(pressed);
  else draft.save(pressed);
});

// It listens on the way down, since CodeMirror has a use of its own for Ctrl-Enter.
document.addEventListener(
  "keydown",
  (event) => {
    const inSeed = event.target === form.elements.namedItem("seed");
    if (event.key !== "Enter" || event.isComposing || !(event.ctrlKey || event.metaKey || inSeed)) return;
    event.preventDefault();
    event.stopPropagation();
    void simulator.play();
  },
  { capture: true },
);

// A reload should not announce the last action again.
const address = new URL(location.href);
for (const news of ["done", "hash"]) address.searchParams.delete(news);
history.replaceState(null, "", address);
form.dataset.ready = "";
void watchStanding(draft);
