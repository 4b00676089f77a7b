// wood-7, Prophet. Lesson: looking further.
//
// It judges each run and pass by what could follow: the shot that would be open, how far the receiver could run, and
// the next pass. Team-mates search for runs in the same way, and defenders share out their jobs.
// Weakness: it neither plans the one-two nor defends against it, and it ignores the clock.

import { adopt, look, play } from './play.js';
import { NUMBERS } from './wood-7-numbers.js';

adopt(NUMBERS);

function decide(view) {
  look(view);
  return play();
}
