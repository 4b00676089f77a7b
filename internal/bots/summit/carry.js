// With the ball: try runs, shots and passes, and play the one that is worth most.

import {
  CHIP, CROSS, DOUBT, FULL_KICK, GROUND, HEAD, LOB, ROLLED, ballAt, getsThrough, launch, meet,
} from './flight.js';
import { gamble, judge, worthOfGoal } from './judge.js';
import { headFor, runFor, topSpeed } from './motion.js';
import { rivalsIn } from './signs.js';
import {
  COMPASS, JOG, REACH, THEIR_GOAL, TINY, abs, air, ahead, ball, carrier, clamp, distance, grace, kick, legs, length,
  max, min, rivals, sprint, sqrt, steer, team, tick,
} from './world.js';

export const CARRY = {
  tackle: 0.08, // the risk in each tick of a run with a rival in reach
  runClosing: 0.7, // how much of its range a rival is expected to use against a run
  passClosing: 1, // ...and against a first touch
  effort: 0.01, // the cost of a sprint
  tick: 0.001, // the cost of waiting
  passBias: 0.01, // what a pass must gain over a run
  shotBias: 0, // what is added for each shot that fails
  chase: 0.001, // the cost of each tick that a tired receiver must run
};

const RUN_TICKS = 5;
const LONGEST_PASS = 24; // ticks
const TRUE_AIMS = [16.02, 17, 18, 19, 20, 21, 22, 23, 23.98];
const SAFER_AIMS = [16.3, 16.7, 17.3, 20, 22.7, 23.3, 23.7]; // under aim error
// Where a receiver may be sent: how far towards their goal, and how far aside.
const SPACES = [[4, 0], [8.5, 0], [4, 4], [4, -4], [0, 5], [0, -5]];
const ASIDES = [0, 1.2, -1.2, 2.4, -2.4];

const PASSES_A_TICK = 11; // how many it may try, on average over a match
const MOST_SAVED = 1200;

// A plan is { score, ... }. A run has `want`, a kick has a `target`, and a pass also a `receiver` and its `at`.
let best;
// Whether a rival is within reach of the ball, which spoils the aim.
let hurried;
let last = { tick: -9, id: 0 };
let allowance = MOST_SAVED;
let allowedAt = 0;
let turn = 0; // whose passes to try next
// The positions of one receiver that have been judged in this tick.
let judged;

// Gives the carrier its order, and a receiver too. Returns where the ball will be held next.
export function carry(mayShoot) {
  let room = Infinity;
  for (const rival of rivals) room = min(room, distance(rival, ball));
  hurried = room <= REACH;
  const pressed = room < 3 && grace < 2;
  const justGotIt = last.tick !== tick - 1 || last.id !== carrier.id;
  last = { tick, id: carrier.id };
  // Thinking is rationed. With time on the ball, it keeps to a run for two ticks and looks at a few mates in turn.
  allowance = min(MOST_SAVED, allowance + PASSES_A_TICK * (tick - allowedAt));
  allowedAt = tick;
  if (justGotIt || !best.want || tick % 2 || (pressed && allowance > 0)) {
    search(mayShoot, (justGotIt || pressed) && allowance > 0 ? 5 : allowance > 0 ? 3 : 1);
  } else if (mayShoot && ball.x > 42) tryShots();

  const { want, target, speed, style, receiver, at, ticks, flight } = best;
  if (want) steer(carrier, want[0], want[1], sprint);
  else kick(carrier, target.x, target.y, speed, style.lift);
  if (receiver && receiver !== carrier) {
    const { x, y } = ballAt(flight, ticks);
    steer(receiver, ...headFor(receiver, x, y, ticks), sprint);
  }
  return at ?? ball;
}

function search(mayShoot, players) {
  best = { score: -Infinity };
  tryRuns();
  if (mayShoot && ball.x > 33) tryShots();
  if (best.target && best.score > 0.97 * worthOfGoal()) return;
  for (let i = 0; i < players; i++) {
    const mate = team[turn++ % 5];
    judged = [];
    if (mate === carrier) tryKnocks();
    else tryPassesTo(mate);
  }
  judged = [];
  if (best.receiver) refine(best);
}

function consider(plan) {
  if (plan.score > best.score) best = plan;
}

// Jogs in eight directions, then tries the best of them a little to each side, and at a sprint.
function tryRuns() {
  const dx = 60 - ball.x + TINY;
  const dy = 20 - ball.y;
  const range = length(dx, dy);
  const top = topSpeed(carrier, 6);
  const pace = length(ball.vx, ball.vy) > 4.5 ? top : JOG;
  for (const [on, aside] of COMPASS) {
    tryRun(((dx * on - dy * aside) / range) * pace, ((dy * on + dx * aside) / range) * pace);
  }
  const ux = best.want[0] / pace;
  const uy = best.want[1] / pace;
  if (top > 4.5) tryRun(ux * (top + JOG - pace), uy * (top + JOG - pace));
  const speed = length(...best.want);
  for (const aside of [-0.38, 0.38]) tryRun((ux * 0.925 - uy * aside) * speed, (uy * 0.925 + ux * aside) * speed);
  if (top > 4.5 && pace === JOG) tryRun((dx / range) * top, (dy / range) * top);
}

function tryRun(vx, vy) {
  let chance = 1;
  let at;
  for (let ticks = 1; ticks <= RUN_TICKS; ticks += 2) {
    at = runFor(carrier, vx, vy, ticks);
    if (ticks > grace) chance *= 1 - CARRY.tackle * (ticks > 1 ? 2 : 1) * exposure(at, ticks, CARRY.runClosing);
  }
  const effort = CARRY.effort * max(0, length(vx, vy) - JOG) * (1 - carrier.stamina / 130);
  const prize = judge.position(carrier, at, RUN_TICKS, true);
  consider({ score: gamble(chance, prize, at.x, at.y) - effort - RUN_TICKS * CARRY.tick, want: [vx, vy], at });
}

// How likely a rival is to be within reach of a point in that many ticks.
function exposure({ x, y }, ticks, closing) {
  const them = rivalsIn(ticks);
  let least = 9;
  for (let id = 0; id < 5; id++) {
    const p = them[id];
    const gap = sqrt((p.x - x) * (p.x - x) + (p.y - y) * (p.y - y)) - closing * p.range;
    if (gap < least) least = gap;
  }
  return clamp(0.5 + (REACH - least) / (0.15 + 0.12 * ticks), 0, 1);
}

// Tries each point of the goal along the ground, over the defenders, and over the keeper.
function tryShots() {
  for (const y of air ? SAFER_AIMS : TRUE_AIMS) {
    const range = length(60 - ball.x, y - ball.y);
    tryShot(y, FULL_KICK, GROUND);
    if (!air || range > 20) continue;
    tryShot(y, FULL_KICK, CHIP);
    if (range > 13) tryShot(y, FULL_KICK, CROSS);
    if (range > 7) tryShot(y, min(FULL_KICK, range / (ROLLED[14] + 0.015)), LOB);
  }
}

function tryShot(y, speed, style) {
  const flight = launch(ball, 60, y, speed, style, hurried);
  if (flight.goal !== 1) return;
  // Aim error is even, so the chance of hitting the goal is the share of its span that lies between the posts.
  const range = length(60 - ball.x, y - ball.y);
  const span = (flight.spread * range * range) / (60 - ball.x + TINY) + TINY;
  const onTarget = (min(24, y + span) - max(16, y - span)) / (2 * span);
  let chance = getsThrough(flight, 2, flight.last, REACH, DOUBT.shotEdge) * onTarget;
  if (chance === 0) return;
  if (hitsMate(flight)) chance *= 0.6;
  const score = gamble(chance, worthOfGoal(), 60, 20) + CARRY.shotBias * (1 - chance);
  consider({ score, target: { x: 60, y }, speed, style });
}

// A team-mate takes any ball in reach, even one that is going in.
function hitsMate(flight) {
  for (let n = 2; n <= flight.last && n < 7; n++) {
    const at = ballAt(flight, n);
    if (flight.heights[n] <= HEAD && team.some((p) => p !== carrier && distance(ahead(p, 0.1 * n), at) < at.reach)) {
      return true;
    }
  }
  return false;
}

// The carrier can knock the ball past a defender and run on.
function tryKnocks() {
  for (const [on, aside] of SPACES) trySpace(carrier, spaceFor(carrier, on + 2, aside), 3);
}

// Tries the ball to the mate's feet, to either side, off a wall, and into the space around it.
function tryPassesTo(mate) {
  const apart = distance(ball, mate);
  if (apart > 29) return;
  const feet = ahead(mate, clamp(apart / 20, 0.2, 0.6));
  const range = distance(ball, feet) + TINY;
  const speed = min(FULL_KICK, range / ROLLED[2]);
  const acrossX = (ball.y - feet.y) / range;
  const acrossY = (feet.x - ball.x) / range;
  for (const aside of ASIDES) tryPass(mate, feet.x + acrossX * aside, feet.y + acrossY * aside, speed, GROUND);
  if (abs(ball.y + feet.y - 40) > 22) tryPass(mate, feet.x, feet.y < 20 ? -feet.y : 80 - feet.y, FULL_KICK, GROUND);
  if (air) tryLifted(mate, feet, 0);
  for (const [on, aside] of SPACES) trySpace(mate, spaceFor(mate, on, aside), 2);
}

function spaceFor(p, on, aside) {
  const range = distance(p, THEIR_GOAL) + TINY;
  const ux = (60 - p.x) / range;
  const uy = (20 - p.y) / range;
  return { x: min(59, p.x + p.vx * 0.3 + ux * on - uy * aside), y: p.y + p.vy * 0.3 + uy * on + ux * aside };
}

// Weights the pass so that the ball and the receiver arrive together.
function trySpace(receiver, spot, ticks) {
  const { x, y, vx, vy, drift, range } = receiver;
  while (ticks < LONGEST_PASS && length(spot.x - x - vx * drift[ticks], spot.y - y - vy * drift[ticks]) -
    range[ticks] > 1.4) {
    ticks += ticks > 7 ? 2 : 1;
  }
  const speed = distance(ball, spot) / ROLLED[ticks];
  const through = speed < 26 && tryPass(receiver, spot.x, spot.y, min(FULL_KICK, speed), GROUND);
  if (air && !through) tryLifted(receiver, spot, ticks);
}

// Lifts the ball no higher than it needs to come down on the spot in about that many ticks.
function tryLifted(receiver, spot, ticks) {
  const range = distance(ball, spot);
  const style = ticks <= 9 && range < 14 ? CHIP : ticks <= 13 && range < 17 ? CROSS : LOB;
  tryPass(receiver, spot.x, spot.y, min(FULL_KICK, range / ROLLED[max(ticks, style.drop)]), style);
}

// Nudges the aim and the weight of the best pass.
function refine({ receiver, target, speed, style }) {
  const dx = target.x - ball.x;
  const dy = target.y - ball.y;
  const turn = 0.6 / (length(dx, dy) + 1);
  tryPass(receiver, target.x - dy * turn, target.y + dx * turn, speed, style);
  tryPass(receiver, target.x + dy * turn, target.y - dx * turn, speed, style);
  const { x, y } = best.target;
  tryPass(receiver, x, y, speed * 0.88, style);
  if (speed < FULL_KICK) tryPass(receiver, x, y, min(FULL_KICK, speed * 1.12), style);
}

// Returns whether the pass is all but sure to arrive.
function tryPass(receiver, x, y, speed, style) {
  if (speed < 0.5) return false;
  allowance--;
  const flight = launch(ball, x, y, speed, style, hurried);
  if (flight.goal < 0 && ball.x < 20) return false;
  const kicker = receiver === carrier; // who brakes as it kicks, and may not touch the ball at once
  const slack = DOUBT.ownSlack + (kicker ? 0.5 : 0) + 0.3 * flight.spread * speed;
  const ticks = meet(receiver, flight, kicker ? 3 : 2, min(LONGEST_PASS, flight.last), slack);
  if (!ticks) return false;

  // The ball jumps to whoever takes it, so the next move starts from the receiver's feet.
  const point = ballAt(flight, ticks);
  const dx = receiver.x + receiver.vx * receiver.drift[ticks] - point.x;
  const dy = receiver.y + receiver.vy * receiver.drift[ticks] - point.y;
  const off = sqrt(dx * dx + dy * dy) + TINY;
  const short = max(0, off - receiver.range[ticks] + slack - DOUBT.ownSlack);
  const arrives = getsThrough(flight, 2, ticks, short, DOUBT.edge);
  if (arrives < 0.45) return false;

  const at = { x: point.x + (dx / off) * short, y: point.y + (dy / off) * short, vx: 0, vy: 0 };
  const vx = ((at.x - receiver.x) * 20) / (ticks + 1) - (receiver.vx * (ticks - 1)) / (ticks + 1);
  const vy = ((at.y - receiver.y) * 20) / (ticks + 1) - (receiver.vy * (ticks - 1)) / (ticks + 1);
  const share = min(1, topSpeed(receiver, ticks) / (sqrt(vx * vx + vy * vy) + TINY));
  at.vx = vx * share;
  at.vy = vy * share;

  const chance = arrives * keepsFirstTouch(at, ticks, style.heights[ticks]);
  // Many passes end in much the same place, and only a safer one can then be better.
  if (judged.some((old) => old.chance >= chance && old.ticks <= ticks && distance(old.at, at) < 0.7)) {
    return arrives > 0.95;
  }
  judged.push({ at, ticks, chance });
  const prize = judge.position(receiver, at, ticks, false);
  const cost = CARRY.passBias + ticks * (CARRY.tick + (legs ? CARRY.chase * (1 - receiver.stamina / 130) : 0));
  const score = gamble(chance, prize, (at.x + ball.x) / 2, (at.y + ball.y) / 2) - cost;
  consider({ score, target: { x, y }, speed, style, receiver, at, ticks, flight });
  return arrives > 0.95;
}

export function keepsFirstTouch(at, ticks, height) {
  return legs && ticks > grace ? 1 - (height > 0 ? 0.4 : 0.2) * exposure(at, ticks, CARRY.passClosing) : 1;
}
