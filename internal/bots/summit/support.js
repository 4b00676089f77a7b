// Off the ball in attack: each player has a post, and searches for the run near it that offers the best pass.

import { keepGoal } from './defend.js';
import { judge } from './judge.js';
import { runFor, staff, topSpeed } from './motion.js';
import { lane, rivalsIn } from './signs.js';
import { COMPASS, JOG, KEEPER, air, clamp, distance, max, min, orders, sprint, steer, team, tick } from './world.js';

// The posts are two strikers and a link player, measured from the ball, and none goes beyond its `Top`.
export const SUPPORT = {
  strikerAhead: 13,
  strikerTop: 54,
  strikerWide: 6,
  strikerShift: 0.2,
  secondAhead: 10,
  linkAhead: -6,
  linkWide: 8,
  linkTop: 46,
  sweeper: 0.28, // how far out the last player stands, as a share of the ball's distance
  pull: 0.006, // the cost of each unit from the post
  roam: 3, // ...beyond this many
  blocked: 0.5, // the share of a run's worth that is left if no pass can reach it
  base: 0.2, // what any open team-mate is worth
  jog: 0.012, // the cost of running instead of resting
  sprint: 0.05,
  steady: 0.004, // what it takes to change a run
};

const RUN_AHEAD = 8; // ticks
// Each player's run, which it thinks over every fourth tick.
const runs = [];

// `spot` is where the ball will be held.
export function support(spot) {
  const top = (depth) => min(spot.x + depth, SUPPORT.strikerTop);
  const middle = 20 + (spot.y - 20) * SUPPORT.strikerShift;
  const far = spot.y < 20 ? 1 : -1;
  const post = (x, y, weight) => ({ x, y, vx: 0, vy: 0, weight });
  const sweeper = keepGoal(spot, max(2.5, spot.x * SUPPORT.sweeper), 0.5);
  const posts = [
    post(top(SUPPORT.strikerAhead), middle + far * SUPPORT.strikerWide, 1),
    post(top(SUPPORT.secondAhead), middle - far * SUPPORT.strikerWide, 1),
    post(clamp(spot.x + SUPPORT.linkAhead, 8, SUPPORT.linkTop), spot.y + far * SUPPORT.linkWide, 1),
  ];
  const rest = (p) => steer(p, (sweeper.x - p.x) * 0.7, (sweeper.y - p.y) * 0.7, JOG);
  if (air && !orders[KEEPER]) rest(team[KEEPER]);
  else posts.unshift(post(sweeper.x, sweeper.y, 2));
  const keeper = posts.length > 3 ? posts[0] : null;
  staff(posts);

  posts.forEach((place, index) => {
    const p = place.player;
    if (place === keeper) return rest(p);
    if (!(runs[p.id]?.until >= tick) || (tick + index) % 4 === 0) runs[p.id] = bestRun(p, place, spot);
    steer(p, runs[p.id].vx, runs[p.id].vy, sprint);
  });
}

function bestRun(p, post, spot) {
  const them = rivalsIn(4);
  const before = runs[p.id];
  let best = { score: -Infinity };
  const tryWay = (dx, dy, speed) => {
    const at = runFor(p, dx * speed, dy * speed, RUN_AHEAD);
    const open = SUPPORT.blocked + (1 - SUPPORT.blocked) * lane(them, spot.x, spot.y, at.x, at.y);
    const effort = speed > JOG ? SUPPORT.sprint * (2 - p.stamina / 60) :
      speed ? SUPPORT.jog * (1.5 - p.stamina / 100) : 0;
    const steady = before?.dx === dx && before.dy === dy ? SUPPORT.steady : 0;
    const score = open * (SUPPORT.base + judge.position(p, at, 6, false)) - effort -
      SUPPORT.pull * max(0, distance(at, post) - SUPPORT.roam) + steady;
    if (score > best.score) best = { score, dx, dy, vx: dx * speed, vy: dy * speed, until: tick + 4 };
  };
  tryWay(0, 0, 0);
  // From far off, only the ways that lead towards the post are worth trying.
  const off = distance(p, post);
  const least = off > SUPPORT.roam + 2 ? -0.1 * off : -off;
  for (const [dx, dy] of COMPASS) if ((post.x - p.x) * dx + (post.y - p.y) * dy >= least) tryWay(dx, dy, JOG);
  if (p.stamina > 15 && (best.dx || best.dy)) tryWay(best.dx, best.dy, topSpeed(p, RUN_AHEAD));
  return best;
}
