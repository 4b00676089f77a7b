// Where players can get to, and how to take them there.

import { JOG, TINY, clamp, distance, floor, legs, length, max, min, orders, sqrt, steer, team } from './world.js';

export const HORIZON = 40; // ticks

const discs = [];

// After n ticks a player can be anywhere within range[n] of the point that it would coast to in drift[n] seconds.
// A player who is `late` has not yet seen the kick, and so coasts for one tick first.
export function foresee(p, late) {
  const speed = floor(length(p.vx, p.vy) * 2 + 0.5);
  const stamina = min(6, floor(p.stamina / 7 + 0.6));
  const { drift, range } = (discs[(speed * 7 + stamina) * 2 + late] ??= disc(max(0.05, speed / 2), stamina * 7, late));
  p.drift = drift;
  p.range = range;
}

// The disc is exact straight ahead, and a compromise between turning aside and turning back.
function disc(speed, stamina, late) {
  const onward = dash(speed, stamina);
  const back = dash(-speed, stamina);
  const aside = dash(0, stamina);
  const drift = late ? [0] : [];
  const range = late ? [0] : [];
  for (let n = 0; n <= HORIZON; n++) {
    const radius = 0.35 * (onward[n] + back[n]) + 0.3 * aside[n];
    range.push(radius);
    drift.push((onward[n] - radius) / speed + 0.1 * late);
  }
  return { drift, range };
}

// The ground covered after each tick of running flat out along a line.
function dash(speed, stamina) {
  const covered = [0];
  for (let n = 0; n < HORIZON; n++) {
    speed += clamp(min(6, JOG + stamina) - speed, -0.8, 0.8);
    stamina = max(0, stamina - max(0, speed - JOG));
    covered.push(covered[n] + speed * 0.1);
  }
  return covered;
}

// The player as it will be after asking for one velocity for that many ticks.
export function runFor(p, wantX, wantY, ticks) {
  const ax = wantX - p.vx;
  const ay = wantY - p.vy;
  const turning = sqrt(ax * ax + ay * ay) / 0.8;
  const done = turning > ticks ? ticks / turning : 1;
  const gain = turning > ticks ? (done * (ticks + 1)) / 2 : turning > 1 ? ticks - (turning - 1) / 2 : ticks;
  const x = p.x + (p.vx * ticks + ax * gain) * 0.1;
  const y = p.y + (p.vy * ticks + ay * gain) * 0.1;
  return { x: x < 0 ? 0 : x > 60 ? 60 : x, y: y < 0 ? 0 : y > 40 ? 40 : y, vx: p.vx + ax * done, vy: p.vy + ay * done };
}

// The fastest that a player can keep up for that many ticks.
export function topSpeed(p, ticks) {
  return min(6, JOG + p.stamina / ticks);
}

// The velocity to ask for, to be as near as possible to (x, y) after that many ticks.
export function headFor(p, x, y, ticks) {
  const dx = x - p.x - p.vx * p.drift[ticks];
  const dy = y - p.y - p.vy * p.drift[ticks];
  const off = length(dx, dy) + TINY;
  const spare = off < 0.7 * p.range[ticks];
  const push = spare ? 0 : (0.8 * ticks * (1 + (ticks * ticks) / 60)) / off;
  const vx = spare ? ((x - p.x) * 13) / ticks - 0.3 * p.vx : p.vx + dx * push;
  const vy = spare ? ((y - p.y) * 13) / ticks - 0.3 * p.vy : p.vy + dy * push;
  const share = min(1, (legs ? 6 : JOG) / (length(vx, vy) + TINY));
  return [vx * share, vy * share];
}

// Keeps a player on a moving post: it matches the post's velocity, and closes in as fast as it can still stop.
export function track(p, post) {
  const dx = post.x - p.x;
  const dy = post.y - p.y;
  const off = length(dx, dy) + TINY;
  const closing = min(post.grip, sqrt(11 / off));
  steer(p, post.vx + dx * closing, post.vy + dy * closing, post.pace(p, off));
}

// Shares out the players who have no order yet, so that the weighted distance to the first posts is least.
// A post is { x, y, vx, vy, weight }, and gains its `player`.
export function staff(posts) {
  const free = team.filter((p) => !orders[p.id]);
  posts.length = min(posts.length, free.length);
  const costs = posts.map((post) => {
    const spot = { x: post.x + post.vx * 0.4, y: post.y + post.vy * 0.4 };
    return free.map((p) => {
      const off = distance({ x: p.x + p.vx * 0.4, y: p.y + p.vy * 0.4 }, spot);
      return post.weight * off * (1 + off / 40);
    });
  });
  const cheapest = [];
  const choice = [];
  // The least cost of filling the posts from `index` on, without the players in the bit set `used`.
  function fill(index, used) {
    if (index === posts.length) return 0;
    let least = Infinity;
    for (let i = 0; i < free.length; i++) {
      const next = used | (1 << i);
      if (next === used) continue;
      const cost = costs[index][i] + (cheapest[next] ??= fill(index + 1, next));
      if (cost < least) {
        least = cost;
        choice[used] = i;
      }
    }
    return least;
  }
  fill(0, 0);
  let used = 0;
  for (const post of posts) {
    post.player = free[choice[used]];
    used |= 1 << choice[used];
  }
}
