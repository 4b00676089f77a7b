// A loose ball: who gets there first, and how to arrive.

import { CARRY, keepsFirstTouch } from './carry.js';
import { GROUND, HANDS, HEAD, ballAt, fly, getsThrough, heightsFrom, meet } from './flight.js';
import { gamble, judge } from './judge.js';
import { HORIZON, headFor, runFor, topSpeed } from './motion.js';
import { COMPASS, JOG, ahead, ball, distance, length, max, min, rivals, sprint, steer, team } from './world.js';

export const RACE = {
  contest: 1.5, // go for a ball that a rival can reach this many ticks sooner
  edge: 0.2, // the chance of a ball that a rival can only just reach as soon
  easy: 7, // jog to a slow ball when this many ticks ahead
  secure: 0, // the others attack if we are this many ticks ahead
};

// Sends someone for the ball if that is worth it. Returns the likely winner, as { player, ticks, x, y }.
export function race() {
  const heights = ball.z || ball.vz ? heightsFrom(ball.z, ball.vz) : GROUND.heights;
  const flight = fly(ball.x, ball.y, ball.vx, ball.vy, heights, 0);
  const ours = firstOf(team, flight);
  const theirs = firstOf(rivals, flight);
  if (flight.goal > 0 && theirs.time > HORIZON) return theirs;
  if (flight.goal < 0 && ours.time > HORIZON) dive(flight);
  else if (ours.time < theirs.time + RACE.contest || flight.goal < 0) {
    receive(ours, flight, theirs.time - ours.time > RACE.easy && flight.speed < 8 ? JOG : sprint);
  }
  return ours.time + RACE.secure < theirs.time ? ours : theirs;
}

// `time` is in ticks, with a fraction for how far from the ball the player then is, since the nearer one takes it.
function firstOf(players, flight) {
  let first = null;
  for (const player of players) {
    const met = meet(player, flight, player.firstTouch, first ? min(flight.last, first.ticks) : flight.last, 0);
    const ticks = met || flight.last;
    const { x, y } = ballAt(flight, ticks);
    const short = distance(ahead(player, player.drift[ticks]), { x, y }) - player.range[ticks];
    const time = (met || HORIZON + 2) + short / 4;
    if (!first || time < first.time) first = { player, ticks, time, x, y };
  }
  return first;
}

// A shot that looks out of reach: whoever comes close to it tries anyway.
function dive(flight) {
  for (const p of team) {
    const ticks = meet(p, flight, 1, flight.last, -0.5) || meet(p, flight, 1, flight.last, -1.5);
    const { x, y } = ballAt(flight, ticks);
    if (ticks) steer(p, ...headFor(p, x, y, ticks), sprint);
  }
}

// With time to spare, a player can take the ball on the move, away from its marker or towards goal.
function receive({ player, ticks, time, x, y }, flight, pace) {
  let want = headFor(player, x, y, max(1, ticks));
  if (time <= HORIZON && ticks < 12) {
    const next = ballAt(flight, min(flight.last, ticks + 1));
    const top = min(pace, topSpeed(player, ticks));
    const ways = [
      want, headFor(player, next.x, next.y, ticks + 1), [0, 0], ...COMPASS.map(([dx, dy]) => [dx * top, dy * top]),
    ];
    let most = -Infinity;
    for (const way of ways) {
      const score = arrival(player, way, flight, ticks);
      if (score > most) {
        most = score;
        want = way;
      }
    }
  }
  steer(player, want[0], want[1], pace);
}

// The worth of running one way until the ball comes within reach, which is no sooner than tick `first`.
function arrival(player, [vx, vy], flight, first) {
  for (let ticks = first; ticks <= min(flight.last, first + 5); ticks++) {
    const at = runFor(player, vx, vy, ticks);
    const point = ballAt(flight, ticks);
    const short = distance(at, point);
    if (short > point.reach - 0.02 || flight.heights[ticks] > (player.hands ? HANDS : HEAD)) continue;
    const arrives = getsThrough(flight, 1, ticks, short, RACE.edge);
    if (arrives === 0) break;
    const chance = arrives * keepsFirstTouch(at, ticks, flight.heights[ticks]);
    const effort = CARRY.effort * max(0, length(vx, vy) - JOG) * (ticks / 10);
    return gamble(chance, judge.position(player, at, ticks, false), at.x, at.y) - ticks * CARRY.tick - effort;
  }
  return -Infinity;
}
