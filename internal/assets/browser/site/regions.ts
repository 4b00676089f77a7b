// The server renders every page. A script asks for one as a form or a link would, and swaps in the parts that changed.

import { t } from "messages:site.script";
import { t as viewerText } from "messages:viewer";
import { type Child, el } from "../lib/dom";
import { localizeTimes } from "./times";

export interface Answer {
  /** 0 if the server could not be reached. */
  status: number;
  /** Where any redirects ended. */
  url: URL;
  page: Document;
}

/** Fetches a page, or posts fields to it. It never rejects. */
export async function request(address: string, fields?: URLSearchParams): Promise<Answer> {
  const parse = (html: string): Document => new DOMParser().parseFromString(html, "text/html");
  try {
    const headers = { "Accept-Language": document.documentElement.lang };
    const response = await fetch(address, { method: fields ? "POST" : "GET", body: fields, headers });
    return { status: response.status, url: new URL(response.url), page: parse(await response.text()) };
  } catch {
    return { status: 0, url: new URL(address, location.href), page: parse("") };
  }
}

/** An element that the page's template always has. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string, page = document): Found {
  const element = page.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Found;
}

/** What each region last held, as the server wrote it. */
const shown = new Map<string, string>();

/** Replaces the content of regions that the answer has and that differ, which spares focus and scrolling. */
export function refresh({ page }: Answer, ...ids: string[]): void {
  for (const id of ids) {
    const fresh = page.getElementById(id);
    if (!fresh || shown.get(id) === fresh.innerHTML) continue;
    shown.set(id, fresh.innerHTML);
    const region = byId(id);
    region.replaceChildren(...document.importNode(fresh, true).childNodes);
    localizeTimes(region);
  }
}

/** Shows the answer's region of this id or, if it is some other page, why. */
export function report(answer: Answer, id: string): void {
  shown.delete(id);
  if (answer.page.getElementById(id)) {
    refresh(answer, id);
    return;
  }
  byId(id).replaceChildren(el("p", { class: "notice error", role: "alert" }, ...failure(answer)));
}

function failure({ status, url, page }: Answer): Child[] {
  if (status === 0) return [viewerText("viewer.offline")];
  if (status === 401 || url.pathname === "/login") {
    return [t("site.script.logged_out"), " ", el("a", { href: "/login", target: "_blank" }, t("site.script.log_in"))];
  }
  const explanation = [...page.querySelectorAll(".error-page > :is(h1, .muted)")].map((line) => line.textContent);
  return [explanation.join(" ") || viewerText("viewer.bad_reply", { status })];
}

/** A form's fields, with the button that submitted it. */
export function fieldsOf(form: HTMLFormElement, pressed?: HTMLButtonElement): URLSearchParams {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (pressed?.name) fields.set(pressed.name, pressed.value);
  return fields;
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
