// What a position is worth, in goals.

import { readSigns } from './signs.js';
import { max, sqrt } from './world.js';

export const WORTH = {
  goal: 0.85, // less than 1, since the other side then kicks off
  possession: 0.14, // having the ball at all; the next seven weigh the signs of the same names
  upfield: 0.1,
  close: 0.25,
  shot: 0.3,
  pace: 0.02,
  room: 0.04,
  goalSide: 0.04,
  run: 0.2,
  threat: 0.08,
  turnover: 0.1, // the cost of losing the ball anywhere
  turnoverAtHome: 0.55, // ...and more in front of our goal
};

// A boss may replace any of these. `eager` is 0 in ordinary play. Above that, ground and goals count for more and
// losing the ball for less.
export const judge = { signs: byRuleOfThumb, position, eager: 0 };

// The worth of `player` holding the ball as `at`, that many ticks from now.
function position(player, at, ticks, isRun) {
  const signs = readSigns(player, at, ticks, isRun);
  return judge.signs(signs) + judge.eager * 0.12 * (signs.upfield + signs.close);
}

export function worthOfGoal() {
  return WORTH.goal + 0.3 * judge.eager;
}

export function byRuleOfThumb(s) {
  const build = WORTH.possession + WORTH.upfield * s.upfield + WORTH.close * s.close + WORTH.pace * s.pace +
    WORTH.room * (s.room + s.soon) / 2 - WORTH.goalSide * s.goalSide + WORTH.run * (s.run - 0.3) +
      WORTH.threat * s.threat;
  const finish = s.sure ? 0.97 : s.shot > 0 ? WORTH.shot * (s.shot > 0.4 ? 1 : s.shot / 0.4) * (1 + s.close) : 0;
  return build + (WORTH.goal - build) * finish;
}

function costOfLosing(x, y) {
  const nearHome = max(0, 1 - sqrt(x * x + (y - 20) * (y - 20)) / 55);
  return WORTH.turnover + WORTH.turnoverAtHome * nearHome * nearHome;
}

// What a move is worth if it wins `prize` with this chance, and otherwise loses the ball at (x, y).
export function gamble(chance, prize, x, y) {
  return chance * prize - (1 - chance) * costOfLosing(x, y) * max(0, 1 - 0.8 * judge.eager);
}
