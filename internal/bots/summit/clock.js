// How eager to be for a goal, by the score and the clock.

import { judge } from './judge.js';
import { clamp, lead, max, spell, ticksLeft } from './world.js';

export const CLOCK = {
  patience: 100, // ticks with the ball
  aheadFrom: 300, // ticks left
  ahead: 0.8, // how much less eager it is at the very end
  behindFrom: 300,
  levelFrom: 120,
};

// Against a packed defence every way forward looks bad, so caution fades as an attack drags on.
export function growImpatient() {
  judge.eager = clamp((spell - CLOCK.patience) / 150, 0, 1);
}

// Late in a match, a side that is ahead has little to gain from a goal, and one that is behind has nothing to lose.
export function mindTheClock() {
  const late = (from) => max(0, 1 - ticksLeft / from);
  growImpatient();
  if (lead > 0 && late(CLOCK.aheadFrom)) judge.eager = -CLOCK.ahead * late(CLOCK.aheadFrom);
  else if (lead <= 0) judge.eager = max(judge.eager, late(lead ? CLOCK.behindFrom : CLOCK.levelFrom)) + 3 * late(30);
}
