// The owner's Debug switch, and the panel that it opens.

import { t } from "messages:viewer";
import { button, el, fill } from "../lib/dom";
import { fetchJson, type Side, type Trace } from "./data";
import { inspector } from "./inspector";
import { card, chooser, type Part, type Showing, teamChoice } from "./widgets";

export class Debug implements Part {
  readonly element: HTMLElement;
  readonly switch = button(
    { class: "viewer-button text", "data-action": "debug", "aria-pressed": "false" },
    () => this.toggle(),
    t("viewer.debug.title"),
  );
  /** The trace on show, if Debug is on and it has arrived. */
  trace?: Trace;
  private readonly body = el("div", { class: "viewer-debug-body" });
  /** The server plays the match again for each request, so each trace is asked for once, and only when wanted. */
  private readonly requests = new Map<string, Promise<Trace>>();
  private inspector?: Part;

  constructor(
    private readonly showing: Showing,
    private url: string,
    sides: [Side, string][],
    private readonly onChange: () => void,
  ) {
    const urls = new Map(sides);
    const teams = chooser(
      sides.map(([side]) => teamChoice(showing.replay, side)),
      (side) => {
        this.url = urls.get(side) ?? this.url;
        void this.refresh();
      },
    );
    this.element = card("debug", t("viewer.debug.title"), sides.length > 1 && teams, this.body);
    this.element.hidden = true;
  }

  get on(): boolean {
    return !this.element.hidden;
  }

  toggle(): void {
    this.element.hidden = this.on;
    this.switch.setAttribute("aria-pressed", String(this.on));
    void this.refresh();
  }

  update(): void {
    this.inspector?.update?.();
  }

  private async refresh(): Promise<void> {
    const { url } = this;
    this.trace = this.inspector = undefined;
    fill(this.body, el("p", { class: "hint", role: "status" }, t("viewer.debug.loading")));
    this.onChange();
    if (!this.on) return;

    const request = this.requests.get(url) ?? fetchJson<Trace>(url);
    this.requests.set(url, request);
    const reply = await request.catch((error: Error) => error);
    if (reply instanceof Error) this.requests.delete(url);
    if (!this.on || url !== this.url) return;

    if (reply instanceof Error) {
      const retry = button({ class: "button small" }, () => void this.refresh(), t("viewer.retry"));
      fill(this.body, el("p", { class: "notice warning", role: "alert" }, reply.message), retry);
      return;
    }
    this.trace = reply;
    this.inspector = inspector(this.showing, reply);
    const hint = reply.side === "home" ? t("viewer.debug.hint") : t("viewer.debug.hint_away");
    fill(this.body, this.inspector.element, el("p", { class: "hint" }, hint));
    this.onChange();
  }
}
