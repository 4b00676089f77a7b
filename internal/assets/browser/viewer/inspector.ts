// One bot's trace in words: its ops over time, and its orders and logs at the current tick.

import { t } from "messages:viewer";
import { button, el, fill, setText, svg } from "../lib/dom";
import { grouped } from "../lib/text";
import type { Order, TickTrace, Trace } from "./data";
import { logLine, type Part, type Showing, whenChanged } from "./widgets";

/** Logs from before the current tick stay in sight, or they would flash by unread. */
const EARLIER_LOGS = 8;

export function inspector(showing: Showing, trace: Trace): Part {
  const { replay, playback } = showing;
  const chart = opsChart(showing, trace.ticks);
  const ops = el("b");
  const orders = el("ol", { class: "viewer-orders" });
  const logList = el("ol", { class: "viewer-logs", tabindex: 0, "aria-label": t("viewer.debug.logs") });
  const logs = trace.ticks.flatMap((tick) => tick.logs);
  const peak = Math.max(0, ...trace.ticks.map((tick) => tick.ops));

  const forfeitTick = replay.forfeits.find(({ side }) => side === trace.side)?.tick ?? Number.POSITIVE_INFINITY;
  const stopped = (tick: number): string =>
    tick === forfeitTick ? t("viewer.debug.failed") : t("viewer.debug.stopped");

  const previousLog = () => logs.findLast((log) => log.tick < playback.tick);
  const nextLog = () => logs.find((log) => log.tick > playback.tick);
  const jump = (label: string, find: typeof nextLog): HTMLButtonElement =>
    button({ class: "link" }, () => playback.stopAt(find()?.tick ?? playback.tick), label);
  const [previous, next] = [jump(t("viewer.debug.previous"), previousLog), jump(t("viewer.debug.next"), nextLog)];

  const showTick = (tick: number): void => {
    const current = trace.ticks[tick - replay.firstTick];
    setText(ops, current ? grouped(current.ops) : "–");
    chart.update?.();
    const rows = replay.sceneAt(tick)[trace.side].map((_, player) => {
      const order = current?.orders.find((each) => each.player === player);
      const text = current && tick < forfeitTick ? describe(order) : stopped(tick);
      return el(
        "li",
        { class: order && "kick" in order && "kick" },
        el("span", { class: `viewer-kit ${trace.side}` }, String(player)),
        text,
      );
    });
    fill(orders, ...rows);

    const earlier = logs.filter((log) => log.tick < tick).slice(-EARLIER_LOGS);
    fill(
      logList,
      ...earlier.map((log) => logLine(log, true)),
      ...(current?.logs ?? []).map((log) => logLine(log)),
      logs.length === 0 && el("li", { class: "viewer-no-logs" }, t("viewer.debug.no_logs")),
    );
    logList.scrollTop = logList.scrollHeight;
    previous.disabled = !previousLog();
    next.disabled = !nextLog();
  };

  const heading = (title: string, ...rest: HTMLElement[]): HTMLElement =>
    el("header", {}, el("h3", {}, title), ...rest);
  const element = el(
    "div",
    { class: "viewer-inspector" },
    el(
      "div",
      {},
      heading(
        t("viewer.debug.ops"),
        ops,
        el("span", { class: "hint" }, t("viewer.debug.peak", { peak: grouped(peak) })),
      ),
      chart.element,
    ),
    el("div", {}, heading(t("viewer.debug.orders")), orders),
    el("div", {}, heading(t("viewer.debug.logs"), previous, next), logList),
  );
  return { element, update: whenChanged(() => playback.tick, showTick) };
}

/** An order as the bot wrote it, in its own coordinates. */
function describe(order: Order | undefined): string {
  if (!order) return t("viewer.debug.no_order");
  const { x, y } = "move" in order ? order.move : order.kick;
  const target = `(${x.toFixed(1)}, ${y.toFixed(1)})`;
  const optional = (name: string, value?: number): string =>
    value === undefined ? "" : ` ${name} ${Number(value.toFixed(1))}`;
  if ("move" in order) return `move ${target}${optional("speed", order.move.speed)}`;
  return `kick ${target} power ${Math.round(order.kick.power)}${optional("lift", order.kick.lift)}`;
}

/** Ops in each tick. A click goes to that tick. */
function opsChart({ replay, playback }: Showing, ticks: TickTrace[]): Part {
  const width = replay.frames.length;
  const height = 100;
  const ceiling = 1.1 * Math.max(1, ...ticks.map(({ ops }) => ops));
  const steps = ticks.map(({ ops }) => `V${(height * (1 - ops / ceiling)).toFixed(1)}h1`).join("");
  const cursor = svg("path", { class: "cursor" });
  const chart = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": t("viewer.debug.chart"),
    },
    svg("path", { class: "ops", d: `M0 ${height}${steps}V${height}` }),
    cursor,
  );
  const element = el("div", { class: "viewer-chart" }, chart);
  element.addEventListener("click", ({ clientX }) => {
    const box = element.getBoundingClientRect();
    playback.stopAt(replay.firstTick + ((clientX - box.left) / box.width) * width);
  });
  return { element, update: () => cursor.setAttribute("d", `M${playback.tick - replay.firstTick + 0.5} 0V${height}`) };
}
