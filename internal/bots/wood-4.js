// wood-4, Magpie. Lesson: intercepting.
//
// A kicked ball has no surprises: it keeps 93% of its speed each tick and bounces off the walls. Magpie works out
// its path and sends whoever can meet it first, the keeper included. It heads off dribblers in the same way.
// Weakness: it watches only the ball, and leaves the other attackers free.

const KEEPER = 0;
const THEIR_GOAL = { x: 60, y: 20 };
const KEEPER_SHUFFLE = 0.5; // how far the keeper follows the ball sideways
const KEEPER_STEP = 3.5; // how far it comes off its line
const CUT_OFF = 0.7; // how much of its own running time a chaser allows for
const SHOOTING_RANGE = 13;
const POINT_BLANK = 6; // from here, shoot whatever is in the way
const CLEAR_SHOT = 3.1; // the lane that a shot needs: a defender reaches 2, and has time for a step
const CLEAR_PASS = 2.5; // the lane that a pass needs
const PRESSED = 3; // look for a pass when a rival is this near
const LONGEST_PASS = 22;
const BACK_PASS = 3; // the most ground that a pass may give up
const AIMS = [16.4, 18, 20, 22, 23.6]; // points on their goal line, which runs from 16 to 24
// Two backs and two forwards: how far ahead of the ball each stands, and at which y.
const SHAPE = [null, { lead: -9, y: 15 }, { lead: -9, y: 25 }, { lead: 12, y: 13 }, { lead: 12, y: 27 }];

function decide(view) {
  const team = view.me.players;
  const ball = view.ball;
  const orders = team.map((_, id) => (id === KEEPER ? keepGoal(ball.pos) : holdShape(id, ball.pos)));

  if (!ball.owner) {
    const meeting = firstToBall(team, ball);
    orders[meeting.id] = sprint(meeting.id, team[meeting.id], meeting);
  } else if (ball.owner.side === 'me') {
    orders[ball.owner.player] = playBall(ball.owner.player, view);
  } else {
    const id = nearestOutfielder(team, ball.pos);
    orders[id] = move(id, cutOff(team[id], ball));
  }
  return { orders };
}

// Rolls the loose ball forward, tick by tick, until one of these players can be there.
function firstToBall(players, ball) {
  let { x, y } = ball.pos;
  let { x: vx, y: vy } = ball.vel;
  const starts = players.map((player) => ahead(player, 0.2)); // momentum carries a player on before it can turn
  for (let tick = 1; ; tick++) {
    x += vx * 0.1;
    y += vy * 0.1;
    if (x < 0 && y > 16 && y < 24) return { id: KEEPER, tick, x: 0, y }; // a shot: all that is left is to dive
    if (x < 0 || x > 60) vx = -vx;
    if (y < 0 || y > 40) vy = -vy;
    vx *= 0.93;
    vy *= 0.93;

    const range = 2 + 0.4 * Math.max(0, tick - 2); // reach, and 0.4 a tick once up to speed
    for (let id = 0; id < starts.length; id++) {
      const dx = starts[id].x - x;
      const dy = starts[id].y - y;
      if (dx * dx + dy * dy < range * range) return { id, tick, x, y };
    }
  }
}

// Running at a dribbler only ever follows it. Run at where it will be when you arrive.
function cutOff(player, ball) {
  const seconds = Math.min(1.5, (distance(player.pos, ball.pos) / 4) * CUT_OFF);
  return ahead(ball, seconds);
}

// Players slow down as they near their target, so aim beyond it.
function sprint(id, player, to) {
  return move(id, towards(player.pos, to, 5));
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
