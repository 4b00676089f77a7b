// wood-2, Hawkeye. Lesson: aiming.
//
// The carrier compares five points of the goal and shoots at the one that the defenders cover least.
// Weakness: it never passes, so a defender who stays with the carrier wins the ball in the end.

const KEEPER = 0;
const THEIR_GOAL = { x: 60, y: 20 };
const KEEPER_SHUFFLE = 1; // how far the keeper follows the ball sideways
const KEEPER_STEP = 3; // how far it comes off its line
const SHOOTING_RANGE = 18;
const POINT_BLANK = 10; // from here, shoot whatever is in the way
const CLEAR_SHOT = 3.2; // the lane that a shot needs: a defender reaches 2, and has time for a step
const AIMS = [16.4, 18, 20, 22, 23.6]; // points on their goal line, which runs from 16 to 24
const LANES = [20, 8, 32, 14, 26]; // the y at which each player waits

function decide(view) {
  const team = view.me.players;
  const { pos: ball, owner } = view.ball;
  const carrier = owner && owner.side === 'me' ? owner.player : -1;
  const chaser = nearestOutfielder(team, ball);

  const orders = team.map((_, id) => {
    if (id === carrier) return playBall(id, ball, view.opp.players);
    if (id === KEEPER) return keepGoal(ball);
    if (id === chaser) return move(id, ball);
    return move(id, { x: Math.min(ball.x + 10, 54), y: LANES[id] });
  });
  return { orders };
}

function playBall(id, ball, rivals) {
  if (id === KEEPER) return kick(id, { x: 25, y: ball.y < 20 ? 6 : 34 });
  const range = distance(ball, THEIR_GOAL);
  if (range < SHOOTING_RANGE) {
    const aim = bestAim(ball, rivals);
    if (aim.width > CLEAR_SHOT || range < POINT_BLANK) return kick(id, aim);
  }
  return move(id, THEIR_GOAL);
}

// The point of their goal with the widest lane to it.
function bestAim(ball, rivals) {
  let best = { width: -1 };
  for (const y of AIMS) {
    const width = laneWidth(ball, { x: 60, y }, rivals);
    if (width > best.width) best = { x: 60, y, width };
  }
  return best;
}

// How near the closest rival stands to the ball's path from one point to another.
function laneWidth(from, to, rivals) {
  const length = distance(from, to) + 1e-9;
  let width = Infinity;
  for (const { pos } of rivals) {
    const along = ((pos.x - from.x) * (to.x - from.x) + (pos.y - from.y) * (to.y - from.y)) / length;
    // Nobody may touch a kick in its first tick, so it flies past anyone who is right beside the kicker.
    if (along < 1.5) continue;
    width = Math.min(width, distance(pos, towards(from, to, Math.min(along, length))));
  }
  return width;
}

// The keeper shuffles along the line with the ball, and steps out to narrow the angle.
function keepGoal(ball) {
  const onLine = { x: 0, y: Math.max(20 - KEEPER_SHUFFLE, Math.min(20 + KEEPER_SHUFFLE, ball.y)) };
  return move(KEEPER, towards(onLine, ball, KEEPER_STEP));
}

function nearestOutfielder(team, spot) {
  let nearest = 1;
  for (let id = 2; id < team.length; id++) {
    if (distance(team[id].pos, spot) < distance(team[nearest].pos, spot)) nearest = id;
  }
  return nearest;
}

// The point `step` along the line from one point to another.
function towards(from, to, step) {
  const share = step / (distance(from, to) + 1e-9);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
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
