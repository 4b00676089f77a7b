// What the host's pages gain from a script.

import { el } from "../lib/dom";
import { fieldsOf, PATIENCE_MS, refresh, request } from "../site/regions";

const TYPING_PAUSE_MS = 200;

function on<Found extends HTMLElement>(selector: string, enhance: (element: Found) => void): void {
  for (const element of document.querySelectorAll<Found>(selector)) enhance(element);
}

// The class narrows as a name is typed. The address follows, since that is what the page goes on refreshing.
on<HTMLFormElement>("#find-team", (form) => {
  let pause: number | undefined;
  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(async () => {
      history.replaceState(null, "", `?${fieldsOf(form)}`);
      const url = location.href;
      const answer = await request(url, PATIENCE_MS.poll);
      if (url === location.href) refresh(answer, "live");
    }, TYPING_PAUSE_MS);
  });
});

// A server that refuses a body in mid-upload may only be able to hang up, so the size is checked here too.
on<HTMLInputElement>("input[data-megabytes]", (input) => {
  input.addEventListener("change", () => {
    const tooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.megabytes) * 2 ** 20;
    input.setCustomValidity(tooLarge ? (input.dataset.tooLarge ?? "") : "");
    input.reportValidity();
  });
});

// Hashing a class's passwords takes some seconds. This listens on the window so as to come after any confirmation.
on<HTMLFormElement>("form[data-working]", (form) => {
  const status = el("p", { class: "hint", role: "status" });
  form.append(status);
  addEventListener("submit", (event) => {
    if (event.target === form && !event.defaultPrevented) status.textContent = form.dataset.working ?? "";
  });
});

on<HTMLButtonElement>("#print", (button) => {
  button.hidden = false;
  button.addEventListener("click", () => print());
});

// Only the browser knows the host's time zone.
on<HTMLFormElement>("#freeze-at", (form) => {
  form.hidden = false;
  form.addEventListener("formdata", ({ formData }) => {
    const typed = form.querySelector<HTMLInputElement>("#local-time")?.value;
    formData.set("at", new Date(typed ?? "").toJSON() ?? "");
  });
});

// Whoever types a join code means it to be needed.
on<HTMLInputElement>("#join-code", (input) => {
  input.addEventListener("input", () => input.value && document.getElementById("by-code")?.click());
});
