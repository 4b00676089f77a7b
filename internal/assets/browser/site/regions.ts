// The server renders every page. A script asks for one as a form or a link would, and swaps in the parts that changed.

import { t } from "messages:site.script";
import { t as viewerText } from "messages:viewer";
import { type Child, el } from "../lib/dom";
import { morph } from "../lib/morph";
import { startCountdowns } from "../public/countdown";
import { localizeTimes } from "./times";

export interface Answer {
  /** 0 if the server could not be reached, or did not answer in time. */
  status: number;
  /** Where any redirects ended. */
  url: URL;
  page: Document;
  /** How soon a refused request may be sent again, or 0 if the server does not say. */
  retryAfterMs: number;
}

/** How long to wait for an answer: to a poll, to a save, and to a request that plays a match. */
export const PATIENCE_MS = { poll: 8000, save: 30_000, match: 180_000 };

/** Gets an address or posts fields to it, in the page's language and for the page's team. */
export function send(address: string, patience: number, fields?: URLSearchParams): Promise<Response> {
  const headers = { "Accept-Language": document.documentElement.lang, "Arena-Team": document.body.dataset.team ?? "" };
  return fetch(address, {
    method: fields ? "POST" : "GET",
    body: fields,
    headers,
    signal: AbortSignal.timeout(patience),
  });
}

/** Fetches a page, or posts fields to it. It never rejects. */
export async function request(address: string, patience: number, fields?: URLSearchParams): Promise<Answer> {
  const parse = (html: string): Document => new DOMParser().parseFromString(html, "text/html");
  try {
    const response = await send(address, patience, fields);
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After"));
    return { status: response.status, url: new URL(response.url), page: parse(await response.text()), retryAfterMs };
  } catch {
    return { status: 0, url: new URL(address, location.href), page: parse(""), retryAfterMs: 0 };
  }
}

/** Whether the answer leaves it unknown what the server did. */
export function wasLost({ status }: Answer): boolean {
  return status === 0 || status >= 500;
}

/** An element that the page's template always has. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string, page = document): Found {
  const element = page.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Found;
}

/** Each region as the server last wrote it. */
const shown = new Map<string, string>();

/** Brings these regions up to date with the answer. One that it lacks, or that has not changed, is left alone. */
export function refresh({ page }: Answer, ...ids: string[]): void {
  for (const id of ids) {
    const written = page.getElementById(id);
    if (!written || shown.get(id) === written.outerHTML) continue;
    shown.set(id, written.outerHTML);
    const fresh = document.importNode(written, true);
    localizeTimes(fresh);
    startCountdowns(fresh);
    morph(byId(id), fresh);
  }
}

/** Shows the answer's region of this id or, if it is some other page, why. */
export function report(answer: Answer, id: string): void {
  shown.delete(id);
  if (answer.page.getElementById(id)) {
    refresh(answer, id);
    return;
  }
  tell(id, "error", ...failure(answer));
}

/** Puts a notice in a region, unless it is there already. */
export function tell(id: string, tone: string, ...content: Child[]): void {
  const notice = el("p", { class: `notice ${tone}`, role: tone === "error" ? "alert" : "status" }, ...content);
  shown.delete(id);
  if (byId(id).textContent !== notice.textContent) byId(id).replaceChildren(notice);
}

/** Why an answer is not the page that was asked for. */
export function failure({ status, url, page }: Answer): Child[] {
  if (status === 0) return [viewerText("viewer.offline")];
  const logIn = el("a", { href: "/login", target: "_blank" }, t("site.script.log_in"));
  if (status === 401 || url.pathname === "/login") return [t("site.script.logged_out"), " ", logIn];
  const explanation = [...page.querySelectorAll(".error-page > :is(h1, .muted)")].map((line) => line.textContent);
  const otherTeam = page.body.dataset.team && page.body.dataset.team !== document.body.dataset.team;
  return [explanation.join(" ") || viewerText("viewer.bad_reply", { status }), " ", otherTeam && logIn];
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
