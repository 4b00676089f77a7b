// wood-7, Tango. Lesson: the one-two.
//
// The carrier looks for company, and the two then pass every other tick, so that nobody can tackle them. Until they
// meet, it searches for the safest run or pass. Defenders share out their jobs, and match their rivals' runs.
// Weakness: its passes assume that the receiver runs straight on, and it ignores the score and the clock.

import { judge } from './judge.js';
import { PAIR, byCompany, finishPass, playInPairs } from './one-two.js';
import { adopt, look, reply } from './play.js';
import { NUMBERS } from './wood-numbers.js';
import { THEIR_GOAL } from './world.js';

adopt(NUMBERS);
judge.position = byCompany;
PAIR.exact = false;

function decide(view) {
  look(view);
  if (!finishPass()) playInPairs(THEIR_GOAL, true);
  return reply();
}
