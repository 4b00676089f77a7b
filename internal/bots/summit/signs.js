// The signs by which a position is judged: where the ball is held, how freely, and what could come next.

import { FULL_KICK, ROLLED, SLOWED } from './flight.js';
import {
  REACH, THEIR_GOAL, TINY, air, clamp, distance, floor, grace, legs, max, min, rivals, sqrt, team,
} from './world.js';

export const UNSTOPPABLE = 3.8; // a shot from this near is over the line before anyone may touch it

// How far to either side a rival can stop a full kick, by its distance along the kick in half units.
let blocks;

function measureBlocks() {
  const widths = [];
  for (let along = 0.25; along < 30; along += 0.5) {
    let width = -1;
    for (let n = 2; n < 22; n++) {
      const speed = FULL_KICK * SLOWED[n];
      const run = n < 7 ? 0.04 * n * (n - 1) : 1.2 + (legs ? 0.55 : 0.4) * (n - 6);
      const reach = (legs && speed > 10 ? 2.8 - 0.08 * speed : REACH) + run;
      const off = along - FULL_KICK * ROLLED[n];
      if (off > -2 && off * off < reach * reach) width = max(width, sqrt(reach * reach - off * off));
    }
    widths.push(width);
  }
  return widths;
}

// The rivals as they may be in that many ticks: x and y if they coast, and how far from there they could be.
let futures;
// The team-mates a moment from now, each with how free and how dangerous it is.
let outlets;

export function survey() {
  blocks ??= measureBlocks();
  futures = [];
  outlets = team.map((p) => {
    const mate = { id: p.id, x: p.x + p.vx * 0.5, y: p.y + p.vy * 0.5, free: 0, threat: 0 };
    let room = 6;
    for (const rival of rivalsIn(4)) room = min(room, distance(rival, mate));
    const near = max(0, 1 - distance(mate, THEIR_GOAL) / 45);
    mate.free = 0.4 + room / 10;
    mate.threat = near * near * (0.7 + room / 20);
    return mate;
  });
}

export function rivalsIn(ticks) {
  return (futures[ticks] ??= rivals.map((p) => {
    const x = clamp(p.x + p.vx * p.drift[ticks], 0, 60);
    const y = clamp(p.y + p.vy * p.drift[ticks], 0, 40);
    const depth = sqrt((60 - x) * (60 - x) + (y - 20) * (y - 20));
    return { x, y, vx: p.vx, vy: p.vy, range: p.range[ticks], depth, stamina: p.stamina, hands: p.hands };
  }));
}

// By how much a full kick along the unit vector (ux, uy) misses the nearest of them, up to 3.
// With `chipped`, it flies over the heads of those in the first 11 units.
function clearance(them, x, y, ux, uy, range, chipped) {
  let least = 3;
  for (let id = 0; id < 5; id++) {
    const p = them[id];
    const along = (p.x - x) * ux + (p.y - y) * uy;
    if (along < 1.5 || along > range) continue;
    const aside = (p.x - x) * uy - (p.y - y) * ux;
    if (chipped && along < 11 && !p.hands) continue;
    const miss = (aside < 0 ? -aside : aside) - blocks[floor(along * 2)];
    if (miss < least) least = miss;
  }
  return least;
}

// How open the line of a pass is, from 0 to 1.
export function lane(them, x, y, toX, toY) {
  const range = sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y)) + TINY;
  if (range > 26) return 0;
  const open = 0.5 + 0.4 * clearance(them, x, y, (toX - x) / range, (toY - y) / range, range - 0.5, false);
  return (open < 0 ? 0 : open > 1 ? 1 : open) * (range > 16 ? 2.6 - range / 10 : 1);
}

// By how much the best shot from (x, y) misses everyone; from -3 to 3.
function opening(them, x, y) {
  let best = -3;
  for (let goalY = 16.2; goalY < 24; goalY += 3.8) {
    const range = sqrt((60 - x) * (60 - x) + (goalY - y) * (goalY - y)) + TINY;
    if (range > 25) continue;
    const miss = clearance(them, x, y, (60 - x) / range, (goalY - y) / range, range + 1, air);
    if (miss > best) best = miss;
  }
  return best;
}

// Describes `player` holding the ball as `at`, that many ticks from now. Every sign is roughly from -1 to 1.
export function readSigns(player, at, ticks, isRun) {
  const { x, y, vx, vy } = at;
  const them = rivalsIn(ticks);
  const wide = y > 24 ? y - 24 : y < 16 ? 16 - y : 0;
  const toMouth = sqrt((60 - x) * (60 - x) + wide * wide);
  const depth = sqrt((60 - x) * (60 - x) + (y - 20) * (y - 20)) + TINY;
  const ux = (60 - x) / depth;
  const uy = (20 - y) / depth;

  let room = 8, soon = 8, goalSide = 0, run = depth, runOn = depth, fitness = 0;
  for (let id = 0; id < 5; id++) {
    const p = them[id];
    let dx = p.x - x;
    let dy = p.y - y;
    const gap = sqrt(dx * dx + dy * dy) - 0.7 * p.range;
    if (gap < room) room = gap;
    const behind = 0.5 + (depth - p.depth) / 8;
    goalSide += behind < 0 ? 0 : behind > 1 ? 1 : behind;
    dx += (p.vx - vx) * 0.35;
    dy += (p.vy - vy) * 0.35;
    const later = sqrt(dx * dx + dy * dy);
    if (later - 0.5 * p.range < soon) soon = later - 0.5 * p.range;
    // How far a run at goal gets before this rival, at the same speed, can tackle.
    const reach = REACH + 0.5 * p.range;
    const along = dx * ux + dy * uy + reach;
    if (along <= 0) continue;
    const caught = later < reach ? 0 : (later * later - reach * reach) / (2 * along);
    if (caught < run) {
      runOn = run;
      run = caught;
      fitness = p.stamina;
    } else if (caught < runOn) runOn = caught;
  }

  let threat = 0, outlet = 0, cover = 0;
  for (let id = 0; id < 5; id++) {
    if (id === player.id) continue;
    const mate = outlets[id];
    if (mate.x < x) cover++;
    const open = lane(them, x, y, mate.x, mate.y);
    outlet += open * mate.free;
    if ((0.3 + 0.7 * open) * mate.threat > threat) threat = (0.3 + 0.7 * open) * mate.threat;
  }

  return {
    upfield: 1 - depth / 30,
    close: toMouth < UNSTOPPABLE ? 1 : toMouth < 18 ? (18 - toMouth) / 16 : 0,
    sure: toMouth < UNSTOPPABLE ? 1 : 0, // a shot from here cannot be stopped
    angle: (y > 20 ? y - 20 : 20 - y) / (depth + 2),
    shot: depth < 24 ? opening(them, x, y) / 3 : -1,
    pace: (vx * ux + vy * uy) / 6,
    stamina: player.stamina / 100,
    fitness: fitness / 100, // the stamina of the first rival in the way
    room: room < -2 ? -1 : room / 4 - 0.5, // to the nearest rival
    soon: soon / 4 - 0.5, // ...and a moment later
    goalSide: goalSide / 2.5 - 1, // how many rivals are nearer to their goal
    run: 12 / (12 + depth - run), // how near to goal a free run gets
    runOn: 12 / (12 + depth - runOn), // ...and one that beats the first rival
    threat: 2 * threat, // the most dangerous next pass
    outlet: outlet / 2, // how many safe passes there are
    cover: cover / 2 - 1, // how many team-mates are behind the ball
    wait: isRun ? 0 : ticks / 10,
    isRun: isRun ? 1 : 0,
    safe: grace > ticks ? (grace - ticks) / 6 : 0, // the ticks left without tackles
  };
}
