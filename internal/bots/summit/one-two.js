// The one-two. A pass to a team-mate under 3.86 away lands on its feet in the first tick that anyone may touch the
// ball, so a rival can at best be as near. In wood a ball that is passed on at once is never tackled either.

import { carry } from './carry.js';
import { defend, keepGoal } from './defend.js';
import { FULL_KICK, GROUND, ROLLED, launch } from './flight.js';
import { runFor } from './motion.js';
import { receiving } from './play.js';
import { race } from './race.js';
import { rivalsIn } from './signs.js';
import {
  COMPASS, JOG, REACH, TINY, ahead, ball, carrier, clamp, distance, kick, length, max, min, orders, rivals, steer, team,
  tick,
} from './world.js';

const SHORT_PASS = FULL_KICK * ROLLED[2] - 0.005;
const APART = 1.3; // how far apart the pair runs

export const PAIR = { feints: false }; // whether a closely followed receiver sidesteps

// The pass in the air: { tick, from, to, want, heading }.
let pass = null;

// Gives every order. With the ball, a pair makes for `heading`, and shoots only if `mayShoot`.
export function playInPairs(heading, mayShoot) {
  if (carrier?.ours) oneTwo(heading, mayShoot);
  else if (carrier) defend(carrier, carrier);
  else {
    const first = race();
    if (first.player.ours) escort(first, 2);
    else defend(first.player, receiving(first));
  }
}

function oneTwo(heading, mayShoot) {
  if (mayShoot && walkItIn()) return escort(ball, 0);
  const pairing = bestPartner(heading);
  if (!pairing) return escort(carry(false), 2);

  const { mate } = pairing;
  const run = abreast(carrier, mate, heading);
  const next = runFor(carrier, ...run, 1);
  const pressed = rivals.some((p) => distance(ahead(p, 0.1), next) < REACH + 0.3);
  const { want, at } = pressed && PAIR.feints ? feint(pairing) : pairing;
  steer(mate, ...want, JOG);
  if (pressed) {
    kick(carrier, at.x, at.y, distance(ball, at) / ROLLED[2], 0);
    pass = { tick, from: carrier.id, to: mate.id, want, heading };
  } else steer(carrier, ...run, JOG);
  escort(ball, 0);
}

// In the tick after a short pass, the receiver must run exactly as planned. Returns whether this is that tick.
export function finishPass() {
  if (pass?.tick !== tick - 1) return false;
  steer(team[pass.to], ...pass.want, JOG);
  steer(team[pass.from], ...abreast(team[pass.from], team[pass.to], pass.heading), JOG);
  escort(ball, 0);
  return true;
}

// A shot that is over the line before anyone may touch it.
function walkItIn() {
  const y = clamp(ball.y, 16.05, 23.95);
  const { goal, last } = launch(ball, 61, y, FULL_KICK, GROUND, false);
  if (goal !== 1 || last > 1) return false;
  kick(carrier, 61, y, FULL_KICK, 0);
  return true;
}

// It keeps to one partner while it can: a crowd that passes at random gets nowhere.
function bestPartner(heading) {
  let best = null;
  for (const mate of team) {
    if (mate === carrier) continue;
    const want = abreast(mate, carrier, heading);
    const at = twoSteps(mate, want);
    const range = distance(ball, at);
    const cost = mate.id === pass?.from ? range - 2 : range;
    if (range > 1e-6 && range < SHORT_PASS && cost < (best?.cost ?? Infinity)) best = { mate, want, at, cost };
  }
  return best;
}

function twoSteps(p, [vx, vy]) {
  return runFor(runFor(p, vx, vy, 1), vx, vy, 1);
}

// A rival who guesses the landing point to within 0.08 can step exactly onto it once it sees the kick. So the
// receiver goes where no rival is heading, and varies its way.
function feint(plain) {
  const { mate } = plain;
  const guesses = rivals.map((p) => ahead(p, 0.2)).filter((spot) => distance(spot, plain.at) < 0.5);
  if (!guesses.length) return plain;
  if (guesses.some((spot) => distance(spot, plain.at) < 0.33)) guesses.push(plain.at);
  let best = plain;
  let most = -1;
  [[0, 0], ...COMPASS].forEach(([dx, dy], i) => {
    const vx = i ? mate.vx + dx * 1.7 : plain.want[0];
    const vy = i ? mate.vy + dy * 1.7 : plain.want[1];
    const share = min(1, JOG / (length(vx, vy) + TINY));
    const want = [vx * share, vy * share];
    const at = twoSteps(mate, want);
    const range = distance(ball, at);
    const whim = ((tick * tick + 1) * (i + 3)) % 17;
    const score = min(0.22, ...guesses.map((spot) => distance(spot, at))) - 0.25 * distance(at, plain.at) + 0.004 * whim;
    if (score > most && range > 1e-6 && range < SHORT_PASS) {
      most = score;
      best = { want, at };
    }
  });
  return best;
}

// The velocity that takes a player towards `heading` and keeps it beside its partner.
function abreast(p, partner, heading) {
  const dx = heading.x - (p.x + partner.x) / 2;
  const dy = heading.y - (p.y + partner.y) / 2;
  const onward = JOG / (length(dx, dy) + TINY);
  const apart = distance(p, partner) + TINY;
  const pull = (4 * max(0, apart - APART)) / apart;
  const vx = dx * onward + (partner.x - p.x) * pull;
  const vy = dy * onward + (partner.y - p.y) * pull;
  const share = min(1, JOG / (length(vx, vy) + TINY));
  return [vx * share, vy * share];
}

// Of those without an order, `helpers` run to where the ball will be, and the rest line up between it and our goal.
function escort(spot, helpers) {
  const free = team.filter((p) => !orders[p.id]).sort((a, b) => distance(a, spot) - distance(b, spot) || a.id - b.id);
  free.forEach((p, index) => {
    const behind = free.length - 1 - index;
    const to = index < helpers ? spot : keepGoal(spot, 2 + behind * 0.3 * spot.x, 0.5);
    steer(p, (to.x - p.x) * 3, (to.y - p.y) * 3, JOG);
  });
}

// The worth of a position to a side that only wants a partner: it falls with each tick alone among tacklers.
export function byCompany(player, at, ticks) {
  let alone = Infinity;
  for (const p of team) {
    if (p !== player) alone = min(alone, max(0, distance(ahead(p, p.drift[ticks]), at) - 0.7 * p.range[ticks] - 3));
  }
  let room = 12;
  for (const p of rivalsIn(ticks)) room = min(room, distance(p, at) - p.range - REACH);
  const exposed = max(0, alone * 1.6 - max(0, room) * 3.5 + (alone > 0 ? 1 : 0));
  return 0.35 + 0.45 / (1 + 0.12 * exposed) - 0.008 * alone;
}
