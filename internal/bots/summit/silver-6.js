// silver-6, Falcon. Lesson: team play in the air.
//
// Attackers search for runs, and the carrier chips the ball into the space where a runner will be, or past a marker
// for itself. Defenders share out their jobs, and each matches the run of its rival to spoil the first touch.
// Weakness: it judges by a rule of thumb, and its close marking can be wrong-footed.

import { growImpatient } from './clock.js';
import { adopt, look, play } from './play.js';
import { NUMBERS } from './silver-6-numbers.js';

adopt(NUMBERS);

function decide(view) {
  look(view);
  growImpatient();
  return play();
}
