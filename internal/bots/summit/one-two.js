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
  COMPASS, JOG, REACH, TINY, ahead, ball, carrier, clamp, distance, kick, length, max, min, orders, rivals, steer,
  team, tick, towards,
} from './world.js';

const SHORT_PASS = FULL_KICK * ROLLED[2] - 0.005;
const TWO_STEPS = 0.24; // how far a player can leave its course in two ticks
const SIDESTEPS = COMPASS.flatMap(([x, y]) => [[x, y], [x - 0.414 * y, y + 0.414 * x]]);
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

  const run = abreast(carrier, pairing.mate, heading);
  const next = runFor(carrier, ...run, 1);
  const pressed = rivals.some((p) => distance(ahead(p, 0.1), next) < REACH + 0.3);
  const { mate, want, at } = pressed && PAIR.feints ? feint(pairing, heading) : pairing;
  steer(mate, ...want, JOG);
  if (pressed) {
    kick(carrier, at.x, at.y, distance(ball, at) / ROLLED[2], 0);
    pass = { tick, from: carrier.id, to: mate.id, want, heading };
  } else steer(carrier, ...run, JOG);
  follow(heading);
}

// In the tick after a short pass, the receiver must run exactly as planned. Returns whether this is that tick.
export function finishPass() {
  if (pass?.tick !== tick - 1) return false;
  steer(team[pass.to], ...pass.want, JOG);
  steer(team[pass.from], ...abreast(team[pass.from], team[pass.to], pass.heading), JOG);
  follow(pass.heading);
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

// A rival who guesses well can step exactly onto the landing point, if that is within 0.24 of where it would coast
// to. So the ball goes to a point outside every such circle: to a free team-mate, or to one who sidesteps.
function feint(plain, heading) {
  const coasts = rivals.map((p) => ahead(p, 0.2));
  let best = plain;
  let most = -Infinity;
  for (const mate of team) {
    if (mate === carrier || distance(mate, ball) > SHORT_PASS + 0.8) continue;
    const own = ahead(mate, 0.2);
    const shadows = coasts.filter((spot) => distance(spot, own) < 2 * TWO_STEPS);
    const onward = abreast(mate, carrier, heading);
    const goal = twoSteps(mate, onward);
    const away = shadows.map((spot) => [own.x - spot.x, own.y - spot.y]);
    const ways = shadows.length ? [...away, ...SIDESTEPS].map((way) => sidestep(mate, way)) : [];
    [onward, ...ways].forEach((want, i) => {
      const at = twoSteps(mate, want);
      const range = distance(ball, at);
      let margin = 1;
      for (const spot of shadows) margin = min(margin, distance(spot, at) - TWO_STEPS);
      const whim = ((tick * tick + 1) * (i + 3)) % 17; // when nothing is safe, it must at least be hard to guess
      const lagging = 0.05 * distance(mate, heading);
      const score = margin > 1e-6 ? 100 - distance(at, goal) - lagging : margin + 0.002 * whim;
      if (score > most && range > 1e-6 && range < SHORT_PASS) {
        most = score;
        best = { mate, want, at };
      }
    });
  }
  return best;
}

// The velocity to ask for, to accelerate one way for two ticks.
function sidestep(p, [dx, dy]) {
  const push = 1.6 / (length(dx, dy) + TINY);
  return withinJog(p.vx + dx * push, p.vy + dy * push);
}

function withinJog(vx, vy) {
  const share = min(1, JOG / (length(vx, vy) + TINY));
  return [vx * share, vy * share];
}

// The velocity that takes a player towards `heading` and keeps it beside its partner.
function abreast(p, partner, heading) {
  const dx = heading.x - (p.x + partner.x) / 2;
  const dy = heading.y - (p.y + partner.y) / 2;
  const onward = JOG / (length(dx, dy) + TINY);
  const apart = distance(p, partner) + TINY;
  const pull = (4 * max(0, apart - APART)) / apart;
  return withinJog(dx * onward + (partner.x - p.x) * pull, dy * onward + (partner.y - p.y) * pull);
}

// A side that feints brings two more players along, one on each side, so that someone is always free.
function follow(heading) {
  const free = PAIR.feints ? team.filter((p) => !orders[p.id]) : [];
  free.sort((a, b) => distance(a, ball) - distance(b, ball) || a.id - b.id);
  for (const p of free.slice(0, 2)) {
    const beside = towards(ball, { x: p.x, y: p.y + (p.y < ball.y ? -1 : 1) }, 2.2);
    const spot = towards(beside, heading, 1.3);
    steer(p, (spot.x - p.x) * 3, (spot.y - p.y) * 3, JOG);
  }
  escort(ball, 0);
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
