// bronze-1, Greyhound. Lesson: sprinting.
//
// A move with `speed: 6` is half as fast again as a plain one, so a sprinter wins the race for a loose ball and
// runs away from a tackle.
// Weakness: everyone sprints everywhere. Stamina lasts five seconds, so the team is soon no faster than any other.

const KEEPER = 0;
const OUR_GOAL = { x: 0, y: 20 };
const THEIR_GOAL = { x: 60, y: 20 };
const SPRINT = 6;
const KEEPER_STEP = 2.1; // how far the keeper stands from the middle of the goal
const SHOOTING_RANGE = 16;
const INSIDE_POST = 0.49; // how far inside a post to aim
const GRAB = 1.5; // the reach that a chaser counts on
const LEAD = 0.1; // seconds that it aims ahead of a carrier
const CUT_OFF = 0.093; // ...and more for each unit that it has to run
const GOAL_SIDE = 2; // how far it keeps to the goal side of a carrier
const DODGE = 0.62; // how sharply the carrier swerves round a rival
const PRESSED = 2.6; // look for a pass when a rival is this near
const CLEAR_PASS = 2.7; // the lane that a pass needs
const BACK_PASS = 8; // the most ground that a pass may give up
const MARK_GAP = 1.3; // how far to the goal side of a forward a back stands
const BALL_SIDE = 1; // ...and how far towards the ball
const SLIDE = 0.49; // how much the team follows the ball sideways
// Two backs and two forwards: how far ahead of the ball each stands, and how far from the middle.
const BACK = { lead: -4, wide: 4.1 };
const FORWARD = { lead: 5.3, wide: 3 };

function decide(view) {
  const team = view.me.players;
  const { ball } = view;
  const carrier = ball.owner && ball.owner.side === 'me' ? ball.owner.player : -1;
  const chaser = carrier < 0 ? nearest(team, meetingPoint(team, ball), 1) : -1;

  const orders = team.map((player, id) => {
    if (id === carrier) return id === KEEPER ? clear(view) : attack(id, view);
    if (id === KEEPER) return keepGoal(player, ball);
    if (id === chaser) return chase(id, view);
    if (id < 3 && carrier < 0) return mark(id, view);
    return holdShape(id, ball.pos);
  });
  return { orders };
}

function attack(id, view) {
  const ball = view.ball.pos;
  const rivals = view.opp.players;
  const keeper = rivals[nearest(rivals, THEIR_GOAL, 0)].pos;
  const range = distance(ball, THEIR_GOAL);
  if (range < SHOOTING_RANGE) {
    // Shoot for the post that the keeper leaves more open.
    const keeperIsLow = (keeper.y - ball.y) * (60 - ball.x) < (20 - ball.y) * (keeper.x - ball.x);
    return kick(id, { x: 60, y: keeperIsLow ? 24 - INSIDE_POST : 16 + INSIDE_POST });
  }

  const rival = rivals[nearest(rivals, ball, 0)].pos;
  const room = distance(rival, ball);
  const pass = room < PRESSED && bestPass(id, view);
  if (pass) return kick(id, pass);

  const target = towards(ball, THEIR_GOAL, 5);
  if (room < 6 && rival.x > ball.x) target.y += 5 * (rival.y < ball.y ? DODGE : -DODGE);
  return move(id, target, SPRINT);
}

// Where to kick for the mate nearest to goal who has a clear lane, or null if there is none.
function bestPass(carrier, view) {
  const ball = view.ball.pos;
  let best = null;
  let least = distance(ball, THEIR_GOAL) + BACK_PASS;
  view.me.players.forEach((mate, id) => {
    const target = ahead(mate, 0.4);
    const length = distance(ball, target);
    if (id === carrier || length < 4 || length > 22 || distance(target, THEIR_GOAL) > least) return;
    if (view.opp.players.some(({ pos }) => blocks(pos, ball, target))) return;
    least = distance(target, THEIR_GOAL);
    best = target;
  });
  return best;
}

// Whether a rival stands near the ball's path. A kick flies past anyone who is right beside the kicker.
function blocks(rival, from, to) {
  const length = distance(from, to);
  const along = ((rival.x - from.x) * (to.x - from.x) + (rival.y - from.y) * (to.y - from.y)) / length;
  return along > 1.5 && distance(rival, towards(from, to, Math.min(along, length))) < CLEAR_PASS;
}

// The first point of the ball's path that an outfielder can reach in time.
function meetingPoint(team, ball) {
  let seconds = 0;
  for (let tick = 1, slowed = 1; ; tick++, slowed *= 0.93) {
    seconds += 0.1 * slowed;
    const { x, y } = ahead(ball, seconds);
    const spot = { x: clamp(x, 0, 60), y: clamp(y, 0, 40) };
    if (distance(team[nearest(team, spot, 1)].pos, spot) < GRAB + 0.45 * tick) return spot;
  }
}

// The backs follow the two rivals who are nearest to our goal, one on each side.
function mark(id, view) {
  const forwards = view.opp.players
    .filter((_, rival) => rival !== view.ball.owner?.player)
    .sort((a, b) => a.pos.x - b.pos.x)
    .slice(0, 2)
    .sort((a, b) => a.pos.y - b.pos.y);
  const post = towards(ahead(forwards[id - 1], 0.5), OUR_GOAL, MARK_GAP);
  if (post.x > view.ball.pos.x) return holdShape(id, view.ball.pos);
  return move(id, towards(post, view.ball.pos, BALL_SIDE), SPRINT);
}

// Runs at where the ball will be, not at where it is.
function chase(id, view) {
  const { ball } = view;
  const range = distance(view.me.players[id].pos, ball.pos);
  const seconds = Math.min(1.2, LEAD + range * CUT_OFF);
  const spot = ball.owner ? ahead(ball, seconds) : meetingPoint(view.me.players, ball);
  const target = ball.owner ? towards(spot, OUR_GOAL, GOAL_SIDE) : spot;
  return move(id, target, SPRINT);
}

function holdShape(id, ball) {
  const { lead, wide } = id < 3 ? BACK : FORWARD;
  const y = 20 + (ball.y - 20) * SLIDE + (id % 2 ? -wide : wide);
  const post = { x: clamp(ball.x + lead, 5, 53), y };
  return move(id, post, SPRINT);
}

// Stands between the ball and the goal, and runs across the path of a shot.
function keepGoal(keeper, ball) {
  const { pos, vel } = ball;
  let post = towards(OUR_GOAL, pos, KEEPER_STEP);
  if (!ball.owner && vel.x < -4 && pos.x < 22) {
    const x = Math.min(pos.x, keeper.pos.x);
    post = { x, y: clamp(pos.y + (vel.y * (x - pos.x)) / vel.x, 14, 26) };
  }
  return move(KEEPER, post, SPRINT);
}

// Kicks to the forward who has more room.
function clear(view) {
  const rivals = view.opp.players;
  const room = ({ pos }) => distance(rivals[nearest(rivals, pos, 0)].pos, pos);
  const [left, right] = view.me.players.slice(3);
  return kick(KEEPER, ahead(room(left) > room(right) ? left : right, 0.5));
}

// The number of the player nearest to a spot, counting from `firstId`.
function nearest(players, spot, firstId) {
  let best = firstId;
  for (let id = firstId + 1; id < players.length; id++) {
    if (distance(players[id].pos, spot) < distance(players[best].pos, spot)) best = id;
  }
  return best;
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

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

function move(player, to, speed) {
  return { player, move: { x: to.x, y: to.y, speed } };
}

function kick(player, to) {
  return { player, kick: { x: to.x, y: to.y, power: 100 } };
}
