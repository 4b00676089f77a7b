// What every page gains from a script: local times, copy buttons, confirmations, and a theme switch with no reload.

import { t } from "messages:site.script";
import { localizeTimes } from "../site/times";

localizeTimes(document);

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
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();

  const pressed = event.submitter as HTMLButtonElement | null;
  if (pressed?.name !== "theme") return;
  event.preventDefault();
  document.documentElement.dataset.theme = pressed.value;
  form.querySelector<HTMLElement>(`[name=theme]:not([value=${pressed.value}])`)?.focus();
  const body = new URLSearchParams({ theme: pressed.value });
  fetch(form.action, { method: "POST", body, redirect: "manual", keepalive: true }).catch(() => undefined); // it holds for this page
});
