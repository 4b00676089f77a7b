// physics.js: the referee's own arithmetic, for looking ahead in any league.
// Use `import { physics } from "./physics.js"`, or paste this file above your bot. It declares only `physics`.
// Everything is in your view's coordinates, the opponent's orders too. No call changes what it is given.

/**
 * @typedef {"me" | "opp"} Team
 * @typedef {{x: number, y: number, vx: number, vy: number, fine: number}} Body fine is the part of x that rounding lost
 * @typedef {Body & {stamina: number, touchFrom: number}} Runner
 * @typedef {Body & {z: number, vz: number, goal: Team | null}} Flight goal is the side that has just scored with it
 * @typedef {object} State
 * @property {number} tick
 * @property {boolean} legs whether the league has sprints
 * @property {boolean} air whether it has lifted kicks
 * @property {{me: number, opp: number}} score
 * @property {Runner[]} me
 * @property {Runner[]} opp
 * @property {Flight} ball
 * @property {{side: Team, player: number} | null} owner
 * @property {Team | null} kicker the side that kicked last
 * @property {number} tackleFrom the first tick in which a tackle can happen
 * @property {number} risk the chance of a tackle in the step that led here
 */

export const physics = (() => {
  const { sqrt, min, max, floor } = Math;
  const TINY = 1e-9;
  const SIDES = /** @type {Team[]} */ (["me", "opp"]);

  // The referee measures x from the halfway line. `fine` keeps the bits that adding 30 would lose.
  function move(p, to, legs) {
    let x = p.x - 30 + p.fine, { y, vx, vy, stamina } = p, ax = -vx, ay = -vy;
    if (to) {
      const dx = to.x - 30 - x, dy = to.y - y, d = sqrt(dx * dx + dy * dy);
      if (d >= TINY) {
        const speed = legs ? max(0, min(to.speed ?? 4, 6, 4 + stamina, 3 * d)) : min(4, 3 * d);
        ax += (dx / d) * speed;
        ay += (dy / d) * speed;
      }
    }
    const a = sqrt(ax * ax + ay * ay);
    if (a > 0.8) { ax = (ax / a) * 0.8; ay = (ay / a) * 0.8; }
    vx += ax;
    vy += ay;
    if (legs) {
      const rest = 4 - sqrt(vx * vx + vy * vy);
      stamina = rest > 0 ? min(100, stamina + rest * 0.25) : max(0, stamina + rest);
    }
    x += vx * 0.1;
    y += vy * 0.1;
    if (x * x > 900) { x = x > 0 ? 30 : -30; vx = 0; }
    if (y < 0 || y > 40) { y = y > 0 ? 40 : 0; vy = 0; }
    return { x: 30 + x, y, vx, vy, fine: x - (30 + x - 30), stamina, touchFrom: p.touchFrom };
  }

  /** @returns {Flight} */
  function roll(b) {
    const x0 = b.x - 30 + b.fine;
    let { vx, vy, z, vz } = b, x = x0 + vx * 0.1, y = b.y + vy * 0.1;
    if (z || vz) {
      vz -= 2;
      z += ((b.vz + vz) / 2) * 0.1;
      if (z <= TINY) { z = 0; vz = vz > -6 ? 0 : -vz * 0.5; }
    }
    if (x * x > 900) {
      const line = x > 0 ? 30 : -30, share = (line - x0) / (x - x0);
      const atY = b.y + (y - b.y) * share, atZ = b.z + (z - b.z) * share;
      if (atY >= 16 && atY <= 24 && atZ <= 2.5) {
        return { x: 30 + line, y: atY, vx, vy, fine: 0, z: atZ, vz, goal: x > 0 ? "me" : "opp" };
      }
      x = 2 * line - x;
      vx = -vx;
    }
    if (y < 0 || y > 40) { y = y < 0 ? -y : 80 - y; vy = -vy; }
    return { x: 30 + x, y, vx: vx * 0.93, vy: vy * 0.93, fine: x - (30 + x - 30), z, vz, goal: null };
  }

  function gap(p, b) {
    const dx = p.x - 30 + p.fine - (b.x - 30 + b.fine), dy = p.y - b.y;
    return sqrt(dx * dx + dy * dy);
  }

  const reachOf = (s, b) => (s.legs ? 2 - 0.08 * max(0, sqrt(b.vx * b.vx + b.vy * b.vy) - 10) : 2);
  const rivalOf = (side) => (side === "me" ? "opp" : "me");
  const hasHands = (s, side, player, p) =>
    s.air && player === 0 && (side === "me" ? 1 : -1) * (p.x - 30 + p.fine) <= -22 && p.y >= 10 && p.y <= 30;
  const isLowEnough = (s, side, player, p, b) => b.z <= 1.5 || (b.z <= 4 && hasHands(s, side, player, p));

  // The players who may take the ball and are nearest to it: several only on an exact tie.
  function nearest(s, sides, reach, tick) {
    let found = [];
    for (const side of sides) {
      for (let player = 0; player < 5; player++) {
        const p = s[side][player], d = gap(p, s.ball);
        if (d > reach || tick < p.touchFrom || !isLowEnough(s, side, player, p, s.ball)) continue;
        if (d < reach) found = [];
        reach = d;
        found.push({ side, player });
      }
    }
    return found;
  }

  function give(s, found, random) {
    s.owner = found[found.length > 1 ? floor(random() * found.length) : 0];
    const { x, y, vx, vy, fine } = s[s.owner.side][s.owner.player];
    s.ball = { x, y, vx, vy, fine, z: 0, vz: 0, goal: null };
  }

  function tackle(s, chance, random) {
    const found = s.tick < s.tackleFrom ? [] : nearest(s, [rivalOf(s.owner.side)], 2, s.tick);
    if (!found.length) return;
    s.risk = chance;
    if (random() >= chance) return;
    give(s, found, random);
    s.tackleFrom = s.tick + 11;
  }

  function takeLooseBall(s, random) {
    const found = nearest(s, SIDES, reachOf(s, s.ball), s.tick), chance = s.ball.z > 0 ? 0.4 : 0.2;
    if (!found.length) return;
    give(s, found, random);
    if (isCatch(s)) s.tackleFrom = s.tick + 11;
    else if (s.legs) tackle(s, chance, random);
  }

  function isCatch(s) {
    const { side, player } = s.owner;
    return s.kicker === rivalOf(side) && hasHands(s, side, player, s[side][player]);
  }

  function kick(s, to, random) {
    const b = s.ball, side = s.owner.side, power = max(0, min(100, to.power ?? 100));
    let dx = to.x - 30 - (b.x - 30 + b.fine), dy = to.y - b.y, vz = 0;
    if (sqrt(dx * dx + dy * dy) < TINY) return false;
    if (s.air) {
      vz = max(0, min(16, to.lift ?? 0));
      const pressed = nearest(s, [rivalOf(side)], 2, Infinity).length ? 0.04 : 0;
      const e = (side === "me" ? 1 : -1) * ((0.02 * power) / 100 + (0.06 * vz) / 16 + pressed) * (random() * 2 - 1);
      [dx, dy] = [dx - dy * e, dy + dx * e];
    }
    const d = sqrt(dx * dx + dy * dy);
    s.ball = { ...b, vx: (dx / d) * (power / 5), vy: (dy / d) * (power / 5), vz };
    return true;
  }

  /**
   * The state that a view shows. A view hides who has just kicked and when tackles resume. Pass the state that this
   * gave in the tick before to work them out; it misses only the pause after a tackle on a first touch. Ops: 55.
   * @param {View} view  @param {State} [before]  @returns {State}
   */
  function fromView(view, before) {
    const runner = ({ pos, vel, stamina = 100 }) =>
      ({ x: pos.x, y: pos.y, vx: vel.x, vy: vel.y, fine: 0, stamina, touchFrom: 0 });
    const { tick, score, ball: { pos, vel, owner } } = view;
    const s = {
      tick, legs: view.me.players[0].stamina !== undefined, air: pos.z !== undefined, score,
      me: view.me.players.map(runner), opp: view.opp.players.map(runner),
      ball: { x: pos.x, y: pos.y, vx: vel.x, vy: vel.y, fine: 0, z: pos.z ?? 0, vz: vel.z ?? 0, goal: null },
      owner, kicker: null, tackleFrom: 0, risk: 0,
    };
    if (before?.tick !== tick - 1 || before.score.me + before.score.opp !== score.me + score.opp) return s;
    const was = before.owner;
    s.kicker = was && !owner ? was.side : before.kicker;
    s.tackleFrom = owner && (was ? was.side !== owner.side : isCatch(s)) ? tick + 10 : before.tackleFrom;
    if (was && !owner) s[was.side][was.player].touchFrom = tick + 1;
    return s;
  }

  /**
   * The state one tick later. A player with no order brakes. After a goal, `ball.goal` is set and nothing moves.
   * Chance comes from `random`, such as Math.random. Without it kicks fly true, no tackle succeeds (`risk` has its
   * chance), and a ball exactly between the two sides goes to the opponent. Ops: 450.
   * @param {State} state  @param {Order[]} [mine]  @param {Order[]} [theirs]  @param {() => number} [random]
   * @returns {State}
   */
  function step(state, mine = [], theirs = [], random = () => 0.5) {
    if (state.ball.goal) return state;
    const s = { ...state, risk: 0 }, { owner } = state, next = { me: [], opp: [] };
    let kicked = false;
    for (const side of SIDES) {
      const orders = /** @type {Partial<MoveOrder & KickOrder>[]} */ ([]);
      for (const order of side === "me" ? mine : theirs) orders[order.player] = order;
      const to = owner?.side === side && orders[owner.player]?.kick;
      if (to) {
        orders[owner.player] = null;
        kicked = kick(s, to, random);
      }
      for (let i = 0; i < 5; i++) next[side][i] = move(s[side][i], orders[i]?.move, s.legs);
    }
    s.me = next.me;
    s.opp = next.opp;
    if (kicked) {
      s[owner.side][owner.player].touchFrom = s.tick + 2;
      s.kicker = owner.side;
      s.owner = null;
    }
    if (s.owner) {
      give(s, [owner], random);
      tackle(s, 0.08, random);
    } else {
      const { goal } = (s.ball = roll(s.ball));
      if (goal) s.score = { ...s.score, [goal]: s.score[goal] + 1 };
      else if (!kicked) takeLooseBall(s, random);
    }
    s.tick++;
    return s;
  }

  /**
   * Where a loose ball will be if nobody touches it: entry n is n ticks from now. It ends early at a goal, and has
   * only entry 0 if the ball is owned. To follow a kick, step first. Ops: 14 a tick.
   * @param {State} state  @returns {Flight[]}
   */
  function ballPath(state, ticks = 40) {
    const path = [state.ball], last = state.owner ? 0 : ticks;
    for (let n = 0; n < last && !path[n].goal; n++) path[n + 1] = roll(path[n]);
    return path;
  }

  /**
   * Who can take a loose ball first, if each player runs flat out at a point of its path; null if nobody can in that
   * many ticks, or before a goal. Repeat `move` as that player's order to get there. Ops: 9000 for 40 ticks.
   * @param {State} state  @param {Team[]} [sides] whose players race
   * @returns {{side: Team, player: number, ticks: number, move: MoveOrder["move"]} | null}
   */
  function firstToBall(state, sides = SIDES, ticks = 40) {
    const { legs } = state, stride = legs ? 0.6 : 0.4;
    let b = state.ball;
    for (let n = 1; n <= ticks && !state.owner && !(b = roll(b)).goal; n++) {
      const to = legs ? { x: b.x, y: b.y, speed: 6 } : { x: b.x, y: b.y };
      let first = null, reach = reachOf(state, b);
      for (const side of sides) {
        for (let player = 0; player < 5; player++) {
          let p = state[side][player];
          if (gap(p, b) > reach + stride * n || state.tick + n <= p.touchFrom) continue;
          for (let left = n; left > 0 && gap(p, b) <= reach + stride * left + TINY; left--) p = move(p, to, legs);
          if (gap(p, b) > reach || !isLowEnough(state, side, player, p, b)) continue;
          reach = gap(p, b);
          first = { side, player, ticks: n, move: to };
        }
      }
      if (first) return first;
    }
    return null;
  }

  /**
   * The kick that puts the ball on `target` after exactly that many ticks, aim error aside; null if none can.
   * Without `ticks`, as soon as anyone may take it there. With `target.z`, in silver, it is lifted so as to be at that
   * height then: z 0 and 12 ticks is a lob that lands on the target. Ops: 400.
   * @param {State} state  @param {BallVec} target  @param {number} [ticks]
   * @returns {(KickOrder["kick"] & {ticks: number}) | null}
   */
  function kickTo(state, { x, y, z }, ticks) {
    const range = gap({ x, y, fine: 0 }, state.ball), last = ticks ?? 60, first = ticks ?? 2;
    if (range < TINY || (z > 0 && !state.air)) return null;
    for (let n = 1, rolled = 0.1; n <= last; n++, rolled = 0.1 + rolled * 0.93) {
      const power = (5 * range) / rolled, lift = n + (10 * z) / n;
      if (power > 100 || n < first) continue;
      if (z === undefined || !state.air) return { x, y, power, ticks: n };
      if (lift <= 16) return { x, y, power, lift, ticks: n };
    }
    return null;
  }

  return { fromView, step, ballPath, firstToBall, kickTo };
})();
