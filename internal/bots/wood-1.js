// wood-1, Mittens. Lesson: keeping goal.
//
// The keeper stands on the line from the ball to the middle of the goal, and boots every save to a wing.
// Weakness: the others shoot from far out, at the middle of the goal, and only one of them defends.

const KEEPER = 0;
const OUR_GOAL = { x: 0, y: 20 };
const THEIR_GOAL = { x: 60, y: 20 };
const KEEPER_STEP = 1.5; // how far the keeper stands from the middle of the goal
const SHOOTING_RANGE = 20;
const LANES = [20, 8, 32, 14, 26]; // the y at which each player waits

function decide(view) {
  const team = view.me.players;
  const { pos: ball, owner } = view.ball;
  const carrier = owner && owner.side === 'me' ? owner.player : -1;
  const chaser = nearestOutfielder(team, ball);

  const orders = team.map((_, id) => {
    if (id === KEEPER) return id === carrier ? clear(ball) : keepGoal(ball);
    if (id === carrier) return distance(ball, THEIR_GOAL) < SHOOTING_RANGE ? kick(id, THEIR_GOAL) : move(id, THEIR_GOAL);
    if (id === chaser) return move(id, ball);
    return move(id, { x: Math.min(ball.x + 10, 54), y: LANES[id] });
  });
  return { orders };
}

// A player reaches 2 to each side, so a keeper on this line stops any shot at the middle.
function keepGoal(ball) {
  const share = KEEPER_STEP / Math.max(KEEPER_STEP, distance(ball, OUR_GOAL));
  return move(KEEPER, { x: ball.x * share, y: OUR_GOAL.y + (ball.y - OUR_GOAL.y) * share });
}

// A keeper who dribbles leaves the goal empty, and a clearance up the middle goes back to the shooter.
function clear(ball) {
  return kick(KEEPER, { x: 25, y: ball.y < OUR_GOAL.y ? 6 : 34 });
}

function nearestOutfielder(team, spot) {
  let nearest = 1;
  for (let id = 2; id < team.length; id++) {
    if (distance(team[id].pos, spot) < distance(team[nearest].pos, spot)) nearest = id;
  }
  return nearest;
}

function distance(a, b) {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

function move(player, to) {
  return { player, move: { x: to.x, y: to.y } };
}

function kick(player, to) {
  return { player, kick: { x: to.x, y: to.y, power: 100 } };
}
