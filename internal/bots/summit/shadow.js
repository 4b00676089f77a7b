// Against the one-two. A defender who runs in the receiver's very footsteps, or where such passes have been landing,
// can lunge onto the ball's exact spot. It is then as near as the receiver, or nearer.

import { keepGoal } from './defend.js';
import { staff } from './motion.js';
import { JOG, TINY, ahead, ball, carrier, distance, length, min, rivals, sqrt, steer, tick, towards } from './world.js';

const PAIRED = 6.5;

// The rivals in the last five ticks, newest first.
const past = [];
let lastHeld = { tick: -9, id: 0 };
let lastLanding = null;
// How many short passes they have strung together, and the tick of the last.
let streak = 0;
let streakTick = 0;
// How far short of the receiver their passes land.
let fallsShort = 0.3;

// Call this in every tick.
export function watchPasses() {
  past.unshift(rivals);
  past.length = min(5, past.length);
  if (carrier && !carrier.ours) {
    if (lastHeld.tick === tick - 2 && lastHeld.id !== carrier.id) {
      const passer = rivals[lastHeld.id];
      fallsShort += 0.4 * (distance(passer, carrier) - distance(passer, lastLanding) - fallsShort);
      streak = tick - streakTick < 15 ? streak + 1 : 1;
      streakTick = tick;
    }
    lastHeld = { tick, id: carrier.id };
  }
  lastLanding = ahead(ball, 0.1);
}

// Gives every order and returns true, if a pair of rivals is playing the one-two.
export function shadowPair() {
  if (streak < 3 || tick - streakTick > 25 || carrier?.ours || tick - lastHeld.tick > 1) return false;
  const holder = rivals[lastHeld.id];
  const aim = carrier ?? lastLanding;
  const partner = rivals.filter((p) => p !== holder).reduce((a, b) => (distance(a, aim) <= distance(b, aim) ? a : b));
  if (distance(partner, aim) > (carrier ? PAIRED : 2.5)) return false;

  const posts = [{ ...keepGoal(ball, 1.5, 0.5), vx: 0, vy: 0, weight: 1 }];
  for (const step of [fallsShort, fallsShort / 2 + 0.4]) {
    posts.push(footsteps(partner, holder, step), footsteps(holder, partner, step));
  }
  staff(posts);
  for (const post of posts) {
    const p = post.player;
    const dx = post.x - p.x;
    const dy = post.y - p.y;
    const closing = min(7, sqrt(9 / (length(dx, dy) + TINY)));
    const coasting = ahead(p, 0.1);
    const lunge = !carrier && distance(coasting, lastLanding) < distance(ahead(partner, 0.1), lastLanding) + 0.16;
    if (lunge) steer(p, (lastLanding.x - p.x) * 10, (lastLanding.y - p.y) * 10, JOG);
    else steer(p, post.vx + dx * closing, post.vy + dy * closing, JOG);
  }
  return true;
}

// A post `step` from a rival towards its partner. The passing has a rhythm, so the rival changes speed as it did
// four ticks ago.
function footsteps(rival, partner, step) {
  const then = past[4][rival.id];
  const next = past[3][rival.id];
  return {
    ...towards(rival, partner, step), vx: rival.vx + next.vx - then.vx, vy: rival.vy + next.vy - then.vy, weight: 1,
  };
}
