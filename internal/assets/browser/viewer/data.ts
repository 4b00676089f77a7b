// The JSON that the viewer reads. Positions are absolute, except in a Trace.

import { t } from "messages:viewer";

export type Side = "home" | "away";
export const SIDES: readonly Side[] = ["home", "away"];

export type Point = readonly [x: number, y: number];
/** A point of the pitch, or above it. */
export type Place = readonly [x: number, y: number, z?: number];
export type Vec = { x: number; y: number };
export type PlayerId = { side: Side; player: number };
export type Score = Record<Side, number>;

type FramePlayer = readonly [x: number, y: number, stamina?: number];
export type Frame = { tick: number; ball: Place; owner: PlayerId | null } & Record<Side, FramePlayer[]>;

/** The optional parts are there only in a league that has them. */
export interface Field {
  length: number;
  width: number;
  goalY: readonly [number, number];
  /** Anything faster is a sprint. */
  runSpeed: number;
  /** What a player starts with. */
  stamina?: number;
  crossbar?: number;
  /** Where a keeper has hands. */
  box?: { depth: number; y: readonly [number, number] };
}

/** The server's judgement of a kick. */
export interface Kick extends PlayerId {
  tick: number;
  shot: boolean;
  outcome: "goal" | "own_goal" | "saved" | "blocked" | "over" | "completed" | "collected" | "lost" | "loose";
  /** When and where the ball was next taken, went in, or lay at the end. */
  endTick: number;
  end: Vec;
  receiver?: number;
}

/** A stretch of play worth watching, from one tick to another. They are in order, and do not overlap. */
export type Highlight = { from: number; to: number };

export type KickEvent = { tick: number; type: "kick"; pos: Vec; vel: Vec & { z?: number } } & PlayerId;
/** It has no kicker if the ball was already rolling when a drill began. */
export type GoalEvent = { tick: number; type: "goal"; side: Side; kicker: PlayerId | null; pos: Vec; score: Score };
export type ForfeitEvent = { tick: number; type: "forfeit"; side: Side; reason: string };
export type MatchEvent =
  | KickEvent
  | GoalEvent
  | ForfeitEvent
  | { tick: number; type: "kickoff"; side: Side | null }
  | { tick: number; type: "drill"; side: Side; score: Score }
  | ({ tick: number; type: "control"; pos: Vec; caught?: boolean } & PlayerId)
  | ({ tick: number; type: "tackle"; from: number; pos: Vec } & PlayerId)
  | { tick: number; type: "end"; score: Score; winner: Side | null };

export interface Stats {
  possession: number;
  shots: number;
  /** It includes kickedAhead and overTheBar, which were not meant for a team-mate. */
  passes: number;
  passesCompleted: number;
  tackles: number;
  saves: number;
  kickedAhead: number;
  overTheBar: number;
  sprinted: number;
  firstTouchesLost: number;
}

export type Log = { tick: number; level: string; text: string };

export interface BotReport {
  ops: { total: number; peak: number };
  warnings: { message: string; count: number; firstTick: number; player: number | null }[];
  logs: Log[];
  error: { message: string; file?: string; line?: number; column?: number; view?: unknown } | null;
}

export interface Match extends Record<Side, { name: string; teamId?: string; version?: number }> {
  score: Score;
  winner: Side | null;
  stats: Record<Side, Stats>;
  field: Field;
  events: MatchEvent[];
  kicks: Kick[];
  highlights: Highlight[];
  /** A side is present only for its owner. */
  bots?: Partial<Record<Side, BotReport>>;
}

export type Order =
  { player: number; move: Vec & { speed?: number } } | { player: number; kick: Vec & { power: number; lift?: number } };

export type Drawing = Vec & { color?: string } & (
    | { shape: "line"; x2: number; y2: number }
    | { shape: "circle"; radius: number }
    | { shape: "text"; text?: string }
  );

export type TickTrace = { tick: number; orders: Order[]; logs: Log[]; ops: number; drawings: Drawing[] };

/** What one bot did, in its own mirrored coordinates, from the first tick. It ends early after a forfeit. */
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
