// bronze-6, Wolfpack. Lesson: team play.
//
// Defenders share out their jobs, and each matches the run of its rival. Attackers search for the run that offers the
// best pass, and the receiver for the best way to meet it. Nobody sprints unless it is worth the stamina.
// Weakness: it judges by a rule of thumb, underrates tackles, and its close marking can be wrong-footed.

import { growImpatient } from './clock.js';
import { adopt, look, play } from './play.js';
import { NUMBERS } from './bronze-6-numbers.js';

adopt(NUMBERS);

function decide(view) {
  look(view);
  growImpatient();
  return play();
}
