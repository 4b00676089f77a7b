// The score and the clock. Late in a match, a side that is ahead has little to gain from a goal and much to lose.

import { judge } from './judge.js';
import { clamp, lead, ticksLeft } from './world.js';

export const CLOCK = {
  from: 400, // ticks left
  ahead: 0.6, // how much more it fears losing the ball at the very end
  behind: 0.6, // ...or less
};

export function mindTheClock() {
  const late = clamp(1 - ticksLeft / CLOCK.from, 0, 1);
  judge.caution = lead > 0 ? 1 + CLOCK.ahead * late : lead < 0 ? 1 - CLOCK.behind * late * late : 1;
}
