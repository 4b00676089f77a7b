// What every page gains from a script: local times, the host's announcements, copy buttons, confirmations, forms that
// are sent once, and a theme switch with no reload.

import { t } from "messages:site.script";
import { keepAnnouncing } from "../site/announcements";
import { byId } from "../site/regions";
import { localizeTimes } from "../site/times";

localizeTimes(document);
void keepAnnouncing(byId("announcements"));

// A page that answers a form takes the address of the form's own page, so that Back and a reload send nothing again.
if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);

/** A form that has been sent is deaf for this long, unless the page changes first. The reader may have pressed Stop. */
const RESEND_AFTER_MS = 10_000;
const sentAt = new Map<HTMLFormElement, number>();
addEventListener("pageshow", () => sentAt.clear());

for (const button of document.querySelectorAll<HTMLButtonElement>("[data-copy]")) {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (!source) continue;
  const label = button.textContent;
  button.hidden = false;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", () => {
    getSelection()?.selectAllChildren(source);
    // navigator.clipboard is missing on plain HTTP, which is how a classroom reaches its server.
    button.textContent = document.execCommand("copy") ? t("site.script.copied") : t("site.script.copy_by_hand");
    setTimeout(() => button.replaceChildren(label ?? ""), 2000);
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target as HTMLFormElement;
  const pressed = event.submitter as HTMLButtonElement | null;
  if (event.defaultPrevented || form.method !== "post") return;
  const repeated = performance.now() - (sentAt.get(form) ?? -Infinity) < RESEND_AFTER_MS;
  if (pressed?.name === "theme") {
    event.preventDefault();
    switchTheme(form, pressed.value);
  } else if (repeated || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
  } else {
    sentAt.set(form, performance.now());
  }
});

function switchTheme(form: HTMLFormElement, theme: string): void {
  document.documentElement.dataset.theme = theme;
  form.querySelector<HTMLElement>(`[name=theme]:not([value=${theme}])`)?.focus();
  const body = new URLSearchParams({ theme });
  fetch(form.action, { method: "POST", body, redirect: "manual", keepalive: true }).catch(() => undefined); // it holds for this page
}
