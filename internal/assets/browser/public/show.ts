// Plays the ties of one round on a projector. Nothing reaches the page before the room has seen it, not even how many
// matches a tie has: extra ones would say that it ends level.

import { t as forfeit } from "messages:public.forfeit";
import { t as reason } from "messages:public.reason";
import { t } from "messages:public.script";
import { el, fill } from "../lib/dom";
import { type CameraName, type Match, mountViewer, type Viewer } from "../viewer/viewer";

interface TieSide {
  name: string;
  points: number;
  goals: number;
  won: boolean;
  forfeits?: number;
}

/** A tie as the API gives it. */
export interface Tie {
  a: TieSide;
  b: TieSide;
  decided: string;
  matchIds: string[];
}

/** How far to jump: over the rest of what is on screen, of the tie or of the round. */
export type Skip = "next" | "tie" | "round";

export interface Stage {
  pitch: HTMLElement;
  verdict: HTMLElement;
  caption: HTMLElement;
  /** Makes one of the first two the only thing on screen. */
  reveal(scene: HTMLElement): void;
  /** Whether to move on without being told. */
  automatic(): boolean;
}

/** Whole matches start at double speed. Highlights are short enough already. */
const SPEED = { whole: 2, highlights: 1 };
const FULL_TIME_MS = 3000;
const VERDICT_MS = 6000;

export class Show {
  private readonly viewer: Viewer;
  private onSkip?: (skip: Skip) => void;
  private onLoad?: (match: Match) => void;
  private onEnd?: () => void;

  constructor(private readonly stage: Stage) {
    this.viewer = mountViewer(stage.pitch, { mode: "projector", speed: SPEED.whole });
    this.viewer.onLoad((match) => this.onLoad?.(match));
    this.viewer.onEnd(() => this.onEnd?.());
  }

  setCamera(camera: CameraName): void {
    this.viewer.setCamera(camera);
  }

  setHighlights(on: boolean): void {
    this.viewer.setHighlights(on);
    this.viewer.setSpeed(on ? SPEED.highlights : SPEED.whole);
  }

  skip(how: Skip): void {
    this.onSkip?.(how);
  }

  /** A match is fetched from matchesUrl followed by its id. */
  async play(roundName: string, ties: Tie[], matchesUrl: string): Promise<void> {
    for (const [i, tie] of ties.entries()) {
      const title = [roundName];
      if (ties.length > 1) title.push(t("public.script.tie", { tie: i + 1, ties: ties.length }));
      const skipped = await this.playMatches(title, tie, matchesUrl);
      this.viewer.destroy(); // or its keys would still work, behind the next scene
      if (skipped === "round") break;
      this.announce(title, tie);
      if ((await this.linger(VERDICT_MS)) === "round") break;
    }
    this.onSkip = undefined;
  }

  private async playMatches(title: string[], tie: Tie, matchesUrl: string): Promise<Skip> {
    // Once a match has been passed over unseen, the points so far are unknown.
    let points: Map<string, number> | undefined = new Map();
    for (const [i, id] of tie.matchIds.entries()) {
      let match = undefined as Match | undefined;
      const caption = (): void => {
        const [home = 0, away = 0] = match ? [points?.get(match.home.name), points?.get(match.away.name)] : [];
        const soFar = match && points ? [t("public.script.so_far", { home, away })] : [];
        fill(this.stage.caption, [...title, t("public.script.match", { match: i + 1 }), ...soFar].join(" · "));
      };
      caption();
      this.stage.reveal(this.stage.pitch);
      this.onLoad = (loaded) => {
        match = loaded;
        caption();
        this.stage.reveal(this.stage.pitch); // "Try again" took the focus with it
      };
      const watched = new Promise<Skip>((resolve) => {
        this.onSkip = resolve;
        this.onEnd = () => resolve("next");
      });
      await this.viewer.load({ match: matchesUrl + id, frames: `${matchesUrl}${id}/frames` });
      let skip = await watched;
      if (skip !== "next") return skip;
      if (!match) {
        points = undefined;
        continue;
      }

      this.viewer.pause();
      this.viewer.seek(Number.MAX_SAFE_INTEGER);
      for (const side of ["home", "away"] as const) {
        const earned = match.winner ? Number(match.winner === side) : 0.5;
        points?.set(match[side].name, (points.get(match[side].name) ?? 0) + earned);
      }
      caption();
      skip = await this.linger(FULL_TIME_MS);
      if (skip !== "next") return skip;
    }
    return "next";
  }

  private announce(title: string[], { a, b, decided }: Tie): void {
    const side = ({ name, points, won }: TieSide): HTMLElement =>
      el("p", { class: won ? "verdict-side won" : "verdict-side" }, el("bdi", {}, name), el("b", {}, String(points)));
    const why = [reason(`public.reason.${decided}`), el("br"), t("public.script.goals", { a: a.goals, b: b.goals })];
    const forfeits = [a, b].map(({ name, forfeits: count }) =>
      count ? el("p", { class: "verdict-forfeits" }, forfeit("public.forfeit.in_tie", { team: name, count })) : null,
    );
    fill(this.stage.caption, title.join(" · "));
    fill(this.stage.verdict, side(a), side(b), el("p", {}, ...why), ...forfeits);
    this.stage.reveal(this.stage.verdict);
  }

  private linger(ms: number): Promise<Skip> {
    return new Promise((resolve) => {
      const timer = setInterval(() => this.stage.automatic() && this.skip("next"), ms);
      this.onSkip = (skip) => {
        clearInterval(timer);
        resolve(skip);
      };
    });
  }
}
