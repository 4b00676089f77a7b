// wood-7, Tango. Lesson: the one-two.
//
// The carrier looks for company, and the two then pass every other tick, so that nobody can tackle them. Until they
// meet, it searches for the safest run or pass. It stops a rival pair by running in their very footsteps.
// Weakness: its steps are so regular that a defender can copy them, and it ignores the score and the clock.

import { judge } from './judge.js';
import { byCompany, finishPass, playInPairs } from './one-two.js';
import { adopt, look, reply } from './play.js';
import { shadowPair, watchPasses } from './shadow.js';
import { NUMBERS } from './wood-numbers.js';
import { THEIR_GOAL } from './world.js';

adopt(NUMBERS);
judge.position = byCompany;

function decide(view) {
  look(view);
  watchPasses();
  if (!finishPass() && !shadowPair()) playInPairs(THEIR_GOAL, true);
  return reply();
}
