// silver-7, Dragon. Lesson: experience under risk.
//
// It searches as silver-6 does, but has learned from its own matches what each position is really worth, so it knows
// which gambles pay. It takes fewer of them when ahead, and more when behind.
// Its markers stay deep and save their legs instead of following every step.
// Weakness: it defends by fixed rules, and learned from few opponents.

import { mindTheClock } from './clock.js';
import { byExperience } from './experience.js';
import { judge } from './judge.js';
import { adopt, look, play } from './play.js';
import { NUMBERS, PATTERNS } from './silver-7-numbers.js';

adopt(NUMBERS);
judge.signs = byExperience(PATTERNS);

function decide(view) {
  look(view);
  mindTheClock();
  return play();
}
