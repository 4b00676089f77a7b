// Where the ball goes, and who can get to it.

import { HORIZON } from './motion.js';
import { REACH, TINY, air, floor, legs, length, rivals, sqrt } from './world.js';

export const FULL_KICK = 20;
export const HEAD = 1.5; // the highest ball that a player can take
export const HANDS = 4; // ...and a keeper in its box
export const CROSSBAR = 2.5;

export const DOUBT = {
  base: 0.15, // how far out the estimate of a rival's reach may be
  growth: 0.04, // ...and more for each tick ahead
  stray: 1, // how much of a kick's aim error adds to that
  edge: 0.1, // the chance of a pass that a rival can only just reach
  shotEdge: 0.45, // ...and of a shot
  ownSlack: 0.15, // a team-mate must have this much to spare
};

// After n ticks, a ball kicked at speed s has rolled s * ROLLED[n] and slowed to s * SLOWED[n].
export const ROLLED = [0];
export const SLOWED = [1];
for (let n = 0; n <= HORIZON; n++) {
  ROLLED.push(ROLLED[n] + SLOWED[n] * 0.1);
  SLOWED.push(SLOWED[n] * 0.93);
}

// Ways to kick. `drop` is the tick in which the ball comes back down to head height.
export const GROUND = { lift: 0, drop: 0, heights: heightsFrom(0, 0) };
export const CHIP = { lift: 9.6, drop: 8, heights: heightsFrom(0, 9.6) }; // over heads, and never over the bar
export const CROSS = { lift: 12, drop: 11, heights: heightsFrom(0, 12) };
export const LOB = { lift: 15.9, drop: 15, heights: heightsFrom(0, 15.9) }; // over a keeper's hands too

// The ball's height in each tick to come. A bounce keeps half of its speed, and a small one dies.
export function heightsFrom(z, vz) {
  const heights = [z];
  for (let n = 0; n <= HORIZON; n++) {
    z += (vz - 1) * 0.1;
    vz -= 2;
    if (z <= TINY) {
      z = 0;
      vz = vz > -6 ? 0 : -vz / 2;
    }
    heights.push(z);
  }
  return heights;
}

// A flight ends at tick `last`. If `goal` is 1 or -1, the ball is in their goal or ours a tick later, at `goalY`.
// `spread` is how far it may stray to either side, for each unit that it travels.
export function fly(x, y, vx, vy, heights, spread) {
  const speed = sqrt(vx * vx + vy * vy);
  const flight = { x, y, vx, vy, speed, heights, spread, last: HORIZON, goal: 0, goalY: 0 };
  const toLine = ((vx > 0 ? 60 : 0) - x) / vx;
  if (!(toLine >= 0 && toLine < ROLLED[HORIZON])) return flight;
  const goalY = y + vy * toLine;
  if (goalY < 16 || goalY > 24) return flight;
  let n = 0;
  while (ROLLED[n + 1] <= toLine) n++;
  const share = (toLine - ROLLED[n]) / (ROLLED[n + 1] - ROLLED[n]);
  if (heights[n] + (heights[n + 1] - heights[n]) * share > CROSSBAR) return flight;
  flight.last = n;
  flight.goal = vx > 0 ? 1 : -1;
  flight.goalY = goalY;
  return flight;
}

export function launch(from, x, y, speed, style, hurried) {
  const scale = speed / (length(x - from.x, y - from.y) + TINY);
  const spread = air ? speed / 1000 + (0.06 * style.lift) / 16 + (hurried ? 0.04 : 0) : 0;
  return fly(from.x, from.y, (x - from.x) * scale, (y - from.y) * scale, style.heights, spread);
}

// The ball after n ticks, with how near a player must be to take it.
export function ballAt(flight, n) {
  const x = flight.x + flight.vx * ROLLED[n];
  const y = flight.y + flight.vy * ROLLED[n];
  const speed = flight.speed * SLOWED[n];
  return {
    x: x < 0 ? -x : x > 60 ? 120 - x : x,
    y: y < 0 ? -y : y > 40 ? 80 - y : y,
    reach: legs && speed > 10 ? 2.8 - 0.08 * speed : REACH,
  };
}

// The first tick from `n` to `last` in which a player can take the ball with `slack` to spare, or 0.
export function meet(p, flight, n, last, slack) {
  const { x, y, vx, vy, speed, heights } = flight;
  const { drift, range } = p;
  const ceiling = p.hands ? HANDS : HEAD;
  while (n <= last) {
    const bx = x + vx * ROLLED[n];
    const by = y + vy * ROLLED[n];
    const dx = (bx < 0 ? -bx : bx > 60 ? 120 - bx : bx) - p.x - p.vx * drift[n];
    const dy = (by < 0 ? -by : by > 40 ? 80 - by : by) - p.y - p.vy * drift[n];
    const pace = speed * SLOWED[n];
    const miss = sqrt(dx * dx + dy * dy) - range[n] + slack - (legs && pace > 10 ? 2.8 - 0.08 * pace : REACH);
    if (miss <= 0 && heights[n] <= ceiling) return n;
    n += miss > 1 ? 1 + floor(miss / (0.75 + 0.1 * pace)) : 1; // skip the ticks in which it cannot arrive
  }
  return 0;
}

// The chance that no rival takes the ball from tick `first` to tick `last`. In the last of them a rival must also be
// nearer than our own player, who is `short` of the ball.
export function getsThrough(flight, first, last, short, edge) {
  const { x, y, vx, vy, speed, heights } = flight;
  const { base, growth } = DOUBT;
  const stray = DOUBT.stray * flight.spread * speed;
  const clear = (1 - edge) * 2 * (base + growth * last + stray * ROLLED[last]);
  let chance = 1;
  for (let id = 0; id < 5; id++) {
    const p = rivals[id];
    const { drift, range } = p;
    const ceiling = p.hands ? HANDS : HEAD;
    let least = 1;
    for (let n = first; n <= last; ) {
      const bx = x + vx * ROLLED[n];
      const by = y + vy * ROLLED[n];
      const dx = (bx < 0 ? -bx : bx > 60 ? 120 - bx : bx) - p.x - p.vx * drift[n];
      const dy = (by < 0 ? -by : by > 40 ? 80 - by : by) - p.y - p.vy * drift[n];
      const pace = speed * SLOWED[n];
      const reach = legs && pace > 10 ? 2.8 - 0.08 * pace : REACH;
      const gap = sqrt(dx * dx + dy * dy) - range[n];
      if (gap - reach > clear) {
        n += 1 + floor((gap - reach - clear) / (0.75 + 0.1 * pace));
        continue;
      }
      if (heights[n] <= ceiling) {
        const miss = gap - (n === last && short < reach ? short : reach);
        const odds = edge + miss / (2 * (base + growth * n + stray * ROLLED[n]));
        if (odds <= 0) return 0;
        if (odds < least) least = odds;
      }
      n++;
    }
    chance *= least;
  }
  return chance;
}
