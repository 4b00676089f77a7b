// bronze-7, Veteran. Lesson: experience.
//
// It searches as bronze-6 does, but has learned from its own matches what each position is really worth, so it knows
// when to wait, when to go back and when to strike. It takes fewer risks when ahead, and more when behind.
// Its markers wait in the passing lanes instead of following every step.
// Weakness: it defends by fixed rules, and learned from few opponents.

import { mindTheClock } from './clock.js';
import { byExperience } from './experience.js';
import { judge } from './judge.js';
import { adopt, look, play } from './play.js';
import { NUMBERS, PATTERNS } from './bronze-7-numbers.js';

adopt(NUMBERS);
judge.signs = byExperience(PATTERNS);

function decide(view) {
  look(view);
  mindTheClock();
  return play();
}
