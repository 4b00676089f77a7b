// wood-8, Twins. Lesson: the last word.
//
// It plays the one-two and stops it as wood-7 does, but its receivers sidestep anyone who copies their steps.
// A goal hands the ball over, so it scores at the last moment, unless it has already won the ball back once.
// Weakness: a side that does all this too cannot be stopped, and then whoever gets the ball first wins.

import { mindTheClock } from './clock.js';
import { judge } from './judge.js';
import { PAIR, byCompany, finishPass, playInPairs } from './one-two.js';
import { adopt, look, play, reply } from './play.js';
import { shadowPair, watchPasses } from './shadow.js';
import { NUMBERS } from './wood-numbers.js';
import { THEIR_GOAL, ball, conceded, distance, lead, spell, ticksLeft, weHadItLast } from './world.js';

const WALK = 0.37; // how far a pair gets in a tick
const LAST_WORD = 45; // after a goal with this many ticks left, nobody can answer
const EXCHANGE = 330; // ticks enough for the other side to score, and for us to answer
const SETTLED = 40; // a side that has had the ball this long has had time to form a pair
const LAP = { x: 47, y: 20 }; // the middle of the circle that a waiting pair runs round

adopt(NUMBERS);
PAIR.feints = true;
const byPosition = judge.position;
let wonItBack = false;

function decide(view) {
  const theirSpell = weHadItLast ? 0 : spell;
  look(view);
  if (weHadItLast && theirSpell > SETTLED) wonItBack = true;
  watchPasses();
  if (finishPass() || shadowPair()) return reply();

  // With too little time to walk the ball in, it plays ordinary football.
  const walk = (distance(ball, THEIR_GOAL) - 3) / WALK;
  const hurry = lead <= 0 && ticksLeft < walk * (1 - lead) + 4 && lead > -3;
  judge.position = hurry ? byPosition : byCompany;
  judge.eager = 0;
  if (hurry) {
    mindTheClock();
    return play();
  }

  const now = wantsGoal(ticksLeft - walk);
  playInPairs(now ? THEIR_GOAL : onLap(), now);
  return reply();
}

// `after` is the ticks that would be left after the goal.
function wantsGoal(after) {
  if (after < LAST_WORD || lead < -1 || lead > 1) return true;
  // It keeps the ball from a side that may never give it back or has scored, and from any side late in a close match.
  return after > EXCHANGE && (lead < 0 || (wonItBack && conceded === 0));
}

// A pair that stood still could be matched exactly, so it keeps moving.
function onLap() {
  const dx = ball.x - LAP.x;
  const dy = ball.y - LAP.y;
  const share = 6 / (distance(ball, LAP) + 0.01);
  return { x: LAP.x + (dx - dy) * share * 0.7, y: LAP.y + (dy + dx) * share * 0.7 };
}
