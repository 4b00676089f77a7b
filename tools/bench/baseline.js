'use strict';
// The same game on Node, for comparison: wood's rules in JavaScript. It counts no ops, caps no memory, and keeps no
// events, statistics or replay. Each bot runs in a node:vm context of its own with a 200 ms timeout, which is the usual
// way to host such a game. With `bare` it is called directly instead, with no isolation or limit of any kind.
//
// Reads {source, matches, bare} as JSON from standard input. Prints {cpuMs, goals} for that many self-play matches.
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const vm = require('node:vm');

const { source, matches, bare } = JSON.parse(fs.readFileSync(0, 'utf8'));

const TICKS = 900, DT = 0.1, WARM_UP_MATCHES = 3;
const FORMATION = [[3, 20], [18, 10], [18, 30], [12, 20], [23, 20]];
const SIDES = ['home', 'away'], SIGN = [1, -1];

/** @typedef {{x: number, y: number, vx: number, vy: number}} Body */
/** @typedef {Body & {team: number, index: number, touchFrom: number}} Player */
/** @typedef {{isKick: boolean, x: number, y: number, power: number}} Order */

/** @type {(x: number, y: number) => number} */
const length = (x, y) => Math.sqrt(x * x + y * y);
/** @type {(v: number, low: number, high: number) => number} */
const clamp = (v, low, high) => (v < low ? low : v > high ? high : v);

const callDecide = new vm.Script('decide(view)');

/** @type {(source: string) => (view: object) => any} */
function load(source) {
  const ignore = () => {};
  const quiet = { log: ignore, info: ignore, warn: ignore, error: ignore, debug: ignore };
  if (bare) return new Function('console', `${source}\n;return decide`)(quiet);
  const context = vm.createContext({ console: quiet, structuredClone });
  vm.runInContext(source, context, { timeout: 200 });
  return view => {
    context.view = view;
    return callDecide.runInContext(context, { timeout: 200 });
  };
}

/** @type {(reply: any, team: number, carrier: number) => Order[]} */
function readOrders(reply, team, carrier) {
  const orders = [], entries = Array.isArray(reply) ? reply : reply?.orders;
  for (const entry of Array.isArray(entries) ? entries.slice(0, 32) : []) {
    const player = ['0', '1', '2', '3', '4'].includes(entry?.player) ? Number(entry.player) : entry?.player;
    if (!Number.isInteger(player) || player < 0 || player > 4) continue;
    const isKick = entry.kick != null && (entry.move == null || player === carrier);
    const target = isKick ? entry.kick : entry.move;
    if (target == null) continue;
    const { x, y } = target, power = isKick ? target.power ?? 100 : 0;
    if (![x, y, power].every(Number.isFinite)) continue;
    const along = SIGN[team] * (clamp(x, -1e6, 1e6) - 30);
    orders[player] = { isKick, x: along, y: clamp(y, -1e6, 1e6), power: clamp(power, 0, 100) };
  }
  return orders;
}

/** @type {(p: Player, order?: Order) => void} */
function move(p, order) {
  let ax = -p.vx, ay = -p.vy;
  if (order && !order.isKick) {
    const dx = order.x - p.x, dy = order.y - p.y, d = length(dx, dy), speed = Math.min(4, 3 * d);
    if (d >= 1e-9) { ax += dx / d * speed; ay += dy / d * speed; }
  }
  const a = length(ax, ay);
  p.vx += a > 0.8 ? ax / a * 0.8 : ax;
  p.vy += a > 0.8 ? ay / a * 0.8 : ay;
  p.x += p.vx * DT;
  p.y += p.vy * DT;
  if (p.x < -30 || p.x > 30) { p.x = clamp(p.x, -30, 30); p.vx = 0; }
  if (p.y < 0 || p.y > 40) { p.y = clamp(p.y, 0, 40); p.vy = 0; }
}

/** Returns the team that scored, or -1. @type {(ball: Body) => number} */
function roll(ball) {
  const x0 = ball.x, y0 = ball.y;
  ball.x += ball.vx * DT;
  ball.y += ball.vy * DT;
  if (ball.x < -30 || ball.x > 30) {
    const line = ball.x > 0 ? 30 : -30, y = y0 + (ball.y - y0) * ((line - x0) / (ball.x - x0));
    if (y >= 16 && y <= 24) return line > 0 ? 0 : 1;
    ball.x = 2 * line - ball.x;
    ball.vx = -ball.vx;
  }
  if (ball.y < 0 || ball.y > 40) {
    ball.y = ball.y < 0 ? -ball.y : 80 - ball.y;
    ball.vy = -ball.vy;
  }
  ball.vx *= 0.93;
  ball.vy *= 0.93;
  return -1;
}

/** Returns the number of goals. @type {(source: string, seed: string) => number} */
function play(source, seed) {
  let draws = 0, owner = null, tackleFrom = 0, kickedAt = -1;
  const random = () => createHash('sha256').update(`${seed}:${draws++}`).digest().readUInt32BE(0) / 2 ** 32;
  const first = random() < 0.5 ? 0 : 1;
  const teams = [0, 1].map(team => FORMATION.map((_, index) => ({ team, index })));
  const everyone = [...teams[first], ...teams[1 - first]];
  const bots = [load(source), load(source)], score = [0, 0], ball = { x: 0, y: 20, vx: 0, vy: 0 };
  const followOwner = () => Object.assign(ball, { x: owner.x, y: owner.y, vx: owner.vx, vy: owner.vy });

  function kickOff(taker) {
    for (const p of everyone) {
      let [x, y] = FORMATION[p.index];
      if (p.index > 0) { x += random() * 4 - 2; y += random() * 4 - 2; }
      Object.assign(p, { x: SIGN[p.team] * (x - 30), y, vx: 0, vy: 0, touchFrom: 0 });
    }
    Object.assign(ball, { x: 0, y: 20, vx: 0, vy: 0 });
    owner = taker < 0 ? null : Object.assign(teams[taker][4], { x: 0, y: 20 });
    tackleFrom = 0;
  }

  function viewFor(team, tick) {
    const sign = SIGN[team];
    const seen = b => ({ pos: { x: 30 + sign * b.x, y: b.y + 0 }, vel: { x: sign * b.vx + 0, y: b.vy + 0 } });
    const { pos, vel } = seen(ball);
    return {
      tick, ticksTotal: TICKS, dt: DT, side: SIDES[team], score: { me: score[team], opp: score[1 - team] },
      field: { length: 60, width: 40, goalY: [16, 24] }, rules: { league: 'wood', squad: 5 },
      me: { players: teams[team].map(seen) }, opp: { players: teams[1 - team].map(seen) },
      ball: { pos, vel, owner: owner && { side: owner.team === team ? 'me' : 'opp', player: owner.index } },
    };
  }

  function kick(order, tick) {
    const dx = order.x - ball.x, dy = order.y - ball.y, d = length(dx, dy);
    if (d < 1e-9) return;
    ball.vx = dx / d * (order.power / 5);
    ball.vy = dy / d * (order.power / 5);
    owner.touchFrom = tick + 2;
    kickedAt = tick;
    owner = null;
  }

  function contest(tick) {
    if (owner ? tick < tackleFrom : tick === kickedAt) return;
    let best = 2, nearest = [];
    for (const p of everyone) {
      if (tick < p.touchFrom || p.team === owner?.team) continue;
      const d = length(p.x - ball.x, p.y - ball.y);
      if (d < best) { best = d; nearest = [p]; } else if (d === best) nearest.push(p);
    }
    if (nearest.length === 0 || (owner && random() >= 0.08)) return;
    if (owner) tackleFrom = tick + 11;
    owner = nearest[nearest.length > 1 ? Math.floor(random() * nearest.length) : 0];
    followOwner();
  }

  kickOff(-1);
  for (let tick = 0; tick < TICKS; tick++) {
    const carrier = team => (owner?.team === team ? owner.index : -1);
    const orders = [0, 1].map(team => readOrders(bots[team](viewFor(team, tick)), team, carrier(team)));
    if (owner && orders[owner.team][owner.index]?.isKick) kick(orders[owner.team][owner.index], tick);
    for (const p of everyone) move(p, orders[p.team][p.index]);
    if (owner) followOwner();
    const scorer = owner ? -1 : roll(ball);
    if (scorer < 0) contest(tick);
    else { score[scorer]++; kickOff(1 - scorer); }
  }
  return score[0] + score[1];
}

for (let i = 0; i < WARM_UP_MATCHES; i++) play(source, `warm-${i}`);
const start = process.cpuUsage();
let goals = 0;
for (let i = 0; i < matches; i++) goals += play(source, `seed-${i}`);
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify({ cpuMs: (user + system) / 1000, goals }));
