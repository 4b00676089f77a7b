// wood-3, Pinball. Lesson: passing.
//
// A rival within 2 of the carrier wins the ball 8% of the time, every tick. So when one comes near, the carrier
// passes to the best-placed team-mate who has a clear lane.
// Weakness: its players run at where the ball is, not at where it is going.

const KEEPER = 0;
const THEIR_GOAL = { x: 60, y: 20 };
const KEEPER_SHUFFLE = 1; // how far the keeper follows the ball sideways
const KEEPER_STEP = 3; // how far it comes off its line
const SHOOTING_RANGE = 14;
const POINT_BLANK = 9; // from here, shoot whatever is in the way
const CLEAR_SHOT = 3.4; // the lane that a shot needs: a defender reaches 2, and has time for a step
const CLEAR_PASS = 3; // the lane that a pass needs
const PRESSED = 2.8; // look for a pass when a rival is this near
const LONGEST_PASS = 22;
const BACK_PASS = 6; // the most ground that a pass may give up
const AIMS = [16.4, 18, 20, 22, 23.6]; // points on their goal line, which runs from 16 to 24
// Two backs and two forwards: how far ahead of the ball each stands, and at which y.
const SHAPE = [null, { lead: -9, y: 15 }, { lead: -9, y: 25 }, { lead: 12, y: 13 }, { lead: 12, y: 27 }];

function decide(view) {
  const team = view.me.players;
  const { pos: ball, owner } = view.ball;
  const carrier = owner && owner.side === 'me' ? owner.player : -1;
  const chaser = carrier < 0 ? nearestOutfielder(team, ball) : -1;

  const orders = team.map((_, id) => {
    if (id === carrier) return playBall(id, view);
    if (id === KEEPER) return keepGoal(ball);
    if (id === chaser) return move(id, ball);
    return holdShape(id, ball);
  });
  return { orders };
}

function playBall(id, view) {
  const ball = view.ball.pos;
  const rivals = view.opp.players;
  if (distance(ball, THEIR_GOAL) < SHOOTING_RANGE) {
    const aim = bestAim(ball, rivals);
    if (aim.width > CLEAR_SHOT || distance(ball, THEIR_GOAL) < POINT_BLANK) return kick(id, aim);
  }
  if (id !== KEEPER && room(ball, rivals) > PRESSED) return move(id, THEIR_GOAL);

  const pass = bestPass(id, view);
  if (pass) return kick(id, pass);
  return id === KEEPER ? kick(id, { x: 25, y: ball.y < 20 ? 6 : 34 }) : move(id, THEIR_GOAL);
}

// Where to kick for the best-placed team-mate with a clear lane, or null if there is none.
function bestPass(carrier, view) {
  const ball = view.ball.pos;
  const rivals = view.opp.players;
  let best = null;
  let bestScore = -distance(ball, THEIR_GOAL) - BACK_PASS;
  view.me.players.forEach((mate, id) => {
    if (id === carrier || id === KEEPER) return;
    const target = ahead(mate, 0.4); // pass to where the mate is going
    const length = distance(ball, target);
    if (length < 4 || length > LONGEST_PASS || laneWidth(ball, target, rivals) < CLEAR_PASS) return;
    const score = Math.min(6, room(target, rivals)) - distance(target, THEIR_GOAL);
    if (score > bestScore) {
      bestScore = score;
      best = target;
    }
  });
  return best;
}

// The shape slides up and down the field with the ball, so there is always a pass ahead and one behind.
function holdShape(id, ball) {
  const { lead, y } = SHAPE[id];
  return move(id, { x: Math.max(6, Math.min(53, ball.x + lead)), y });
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

// The distance from a spot to the nearest rival.
function room(spot, rivals) {
  let least = Infinity;
  for (const { pos } of rivals) least = Math.min(least, distance(pos, spot));
  return least;
}

// Where a player or the ball will be if it keeps its speed.
function ahead({ pos, vel }, seconds) {
  return { x: pos.x + vel.x * seconds, y: pos.y + vel.y * seconds };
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
