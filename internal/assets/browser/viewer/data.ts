// The JSON that the viewer reads. Positions are absolute, except in a Trace.

import { t } from "messages:viewer";

export type Side = "home" | "away";
export const SIDES: readonly Side[] = ["home", "away"];

export type Point = readonly [x: number, y: number];
export type Vec = { x: number; y: number };
export type PlayerId = { side: Side; player: number };
export type Score = Record<Side, number>;

export type Frame = { tick: number; ball: Point; owner: PlayerId | null } & Record<Side, Point[]>;

export type KickEvent = { tick: number; type: "kick"; pos: Vec; vel: Vec } & PlayerId;
export type GoalEvent = { tick: number; type: "goal"; side: Side; kicker: PlayerId; pos: Vec; score: Score };
export type ForfeitEvent = { tick: number; type: "forfeit"; side: Side; reason: string };
export type MatchEvent =
  | KickEvent
  | GoalEvent
  | ForfeitEvent
  | { tick: number; type: "kickoff"; side: Side | null }
  | ({ tick: number; type: "control"; pos: Vec } & PlayerId)
  | ({ tick: number; type: "tackle"; from: number; pos: Vec } & PlayerId)
  | { tick: number; type: "end"; score: Score; winner: Side | null };

export type Stats = { possession: number; shots: number; passes: number; passesCompleted: number; tackles: number };
export type Log = { tick: number; level: string; text: string };

export interface BotReport {
  ops: { total: number; peak: number };
  warnings: { message: string; count: number; firstTick: number; player: number | null }[];
  logs: Log[];
  error: { message: string; line?: number; column?: number } | null;
}

export interface Match extends Record<Side, { name: string; teamId?: string; version?: number }> {
  score: Score;
  winner: Side | null;
  stats: Record<Side, Stats>;
  events: MatchEvent[];
  /** A side is present only for its owner. */
  bots?: Partial<Record<Side, BotReport>>;
}

export type Order = { player: number; move: Vec } | { player: number; kick: Vec & { power: number } };

export type Drawing = Vec & { color?: string } & (
    | { shape: "line"; x2: number; y2: number }
    | { shape: "circle"; radius: number }
    | { shape: "text"; text?: string }
  );

export type TickTrace = { tick: number; orders: Order[]; logs: Log[]; ops: number; drawings: Drawing[] };

/** What one bot did, in its own mirrored coordinates, from tick 0. It ends early after a forfeit. */
export type Trace = { side: Side; ticks: TickTrace[] };

/** Fetches JSON from our server. It rejects with an Error whose message is fit to show. */
export async function fetchJson<T>(url: string): Promise<T> {
  const headers = { "Accept-Language": document.documentElement.lang };
  const response = await fetch(url, { headers }).catch(() => {
    throw new Error(t("viewer.offline"));
  });
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  const explanation = [body?.error?.message, body?.error?.hint].filter(Boolean).join(" ");
  throw new Error(explanation || t("viewer.bad_reply", { status: response.status }));
}
