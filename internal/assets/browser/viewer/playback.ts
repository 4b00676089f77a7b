// The clock of a replay.

import { TICKS_PER_SECOND } from "./field";
import type { Replay } from "./replay";

export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4, 8];

const GOAL_PAUSE_SECONDS = 1.8;
const FULL_TIME_PAUSE_SECONDS = 3;
/** The picture fades out and in over this many ticks, around a jump between highlights. */
const FADE_TICKS = 2.5;
/** A hidden tab gets no frames, and should resume where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

export interface PlaybackOptions {
  speed: number;
  loop: boolean;
  highlights: boolean;
  onChange(): void;
  onEnd(): void;
}

export class Playback {
  /** In ticks, with a fraction only while playing. */
  time: number;
  playing = false;
  speed: number;
  /** Whether play jumps over all but the highlights. */
  highlights: boolean;
  /** Play stands still for a goal, and before it loops. */
  private interval?: { kind: "goal" | "full time"; elapsed: number; seconds: number };
  private request = 0;

  constructor(
    private readonly replay: Replay,
    private readonly options: PlaybackOptions,
  ) {
    this.time = replay.firstTick;
    this.speed = options.speed;
    this.highlights = options.highlights;
  }

  get tick(): number {
    return Math.floor(this.time);
  }

  /** How far a goal's celebration has got, from 0 to 1. */
  get celebration(): number | undefined {
    return this.interval?.kind === "goal" ? this.interval.elapsed / this.interval.seconds : undefined;
  }

  /** How dark the picture is, from 0 to 1, next to a jump between highlights. */
  get fade(): number {
    if (!this.highlights || !this.playing || this.interval) return 0;
    const { highlights } = this.replay.match;
    const current = highlights.find(({ from, to }) => from <= this.time && this.time <= to);
    if (!current) return 0;
    // One that ends in a goal ends with its celebration.
    const left = this.replay.goalAt(current.to) ? FADE_TICKS : current.to - this.time;
    return Math.max(0, 1 - Math.min(this.time - current.from, left) / FADE_TICKS);
  }

  get over(): boolean {
    return this.tick === this.replay.lastTick && this.celebration === undefined;
  }

  /** Plays, from the start if the match is over. */
  play(): void {
    if (this.over && !this.playing) this.time = this.replay.firstTick;
    this.resume();
  }

  /** Plays on from where it stands. At the last tick, that ends the match. */
  resume(): void {
    if (this.playing) return;
    this.playing = true;
    this.time = this.nextShown(this.time);
    this.requestFrame(performance.now());
    this.options.onChange();
  }

  pause(): void {
    cancelAnimationFrame(this.request);
    this.playing = false;
    this.seek(this.tick);
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Goes to a tick, and plays on if it was playing. */
  seek(tick: number): void {
    this.time = Math.min(Math.max(Math.floor(tick) || 0, this.replay.firstTick), this.replay.lastTick);
    this.interval = undefined;
    this.options.onChange();
  }

  /** Goes to a tick, and stays there. */
  stopAt(tick: number): void {
    this.pause();
    this.seek(tick);
  }

  setSpeed(speed: number): void {
    this.speed = nearestSpeed(speed);
    this.options.onChange();
  }

  setHighlights(on: boolean): void {
    this.highlights = on;
    this.options.onChange();
  }

  /** The first time, from this one on, that is to be shown. After the last highlight comes full time. */
  private nextShown(time: number): number {
    if (!this.highlights) return time;
    const coming = this.replay.match.highlights.find(({ to }) => time <= to);
    return coming ? Math.max(time, coming.from) : this.replay.lastTick;
  }

  private requestFrame(previous: number): void {
    this.request = requestAnimationFrame((now) => {
      this.requestFrame(now);
      const ended = this.advance(Math.min(Math.max(now - previous, 0) / 1000, LONGEST_FRAME_SECONDS));
      this.options.onChange();
      if (ended) this.options.onEnd();
    });
  }

  /** Lets some seconds pass, and says whether the match has just ended. */
  private advance(seconds: number): boolean {
    const { goals, firstTick, lastTick } = this.replay;
    if (this.interval) {
      this.interval.elapsed += seconds;
      if (this.interval.elapsed < this.interval.seconds) return false;
      this.time = this.nextShown(this.interval.kind === "goal" ? Math.min(this.time + 1, lastTick) : firstTick);
      this.interval = undefined;
      return false;
    }
    const next = Math.min(this.time + seconds * TICKS_PER_SECOND * this.speed, lastTick);
    const goal = goals.find(({ tick }) => tick > this.time && tick <= next);
    this.time = goal?.tick ?? this.nextShown(next);
    if (goal)
      this.interval = { kind: "goal", elapsed: 0, seconds: GOAL_PAUSE_SECONDS / Math.sqrt(Math.max(this.speed, 1)) };
    if (!this.over) return false;
    if (this.options.loop) this.interval = { kind: "full time", elapsed: 0, seconds: FULL_TIME_PAUSE_SECONDS };
    else this.pause();
    return true;
  }
}

/** The speed on offer that is nearest to the one asked for. */
export function nearestSpeed(speed: number): number {
  return SPEEDS.reduce((best, offered) => (Math.abs(offered - speed) < Math.abs(best - speed) ? offered : best), 1);
}
