// wood-6, Grandmaster. Lesson: search.
//
// The carrier tries dozens of shots, passes and runs in its head. Each gets a score, the chance that it works
// times the worth of where it leaves the ball, and the best is played. Team-mates search for space in the same way.
// Weakness: it looks only one pass ahead, and defends by fixed rules.

// Scores are in goals: scoring is worth 1. These weights came from self-play.
const WEIGHT = {
  possession: 0.19, // having the ball anywhere
  upfield: 0.38, // ...and more for every step towards their goal
  danger: 0.44, // ...and more again close to it
  dangerRange: 15,
  pressure: 0.26, // the share of all that lost with an opponent on top of the ball
  roomEnough: 2.3,
  turnover: 0.13, // losing the ball anywhere
  turnoverAtHome: 0.41, // ...and more in front of our goal
  tick: 0.0008, // the cost of waiting
  passDoubt: 0.37, // a pass that an opponent can reach with this much to spare is taken to fail
  passMargin: 0.3,
  shotDoubt: 0.15,
  nextShot: 0.83, // a shot that the receiver could take at once
  keeperShift: 0.17, // how far defenders close that shot in each tick of the pass
  closing: 0.69, // the share of a pass's flight that opponents spend closing on the receiver
  tackle: 0.11, // the risk at each of a run's three checkpoints
  openLane: 0.29, // the share of a supporter's worth that depends on a clear line from the ball
};

// Where players stand, in field units.
const SHAPE = {
  strikerAhead: 14,
  strikerTop: 51,
  strikerWide: 6,
  strikerShift: 0.23,
  linkAhead: -5,
  linkWide: 7,
  linkTop: 50,
  roam: 5,
  sweeperShare: 0.31,
  keeperOut: 2.6,
  coverRange: 19,
  coverShare: 0.59,
  markGoalSide: 0.7,
  markBallSide: 1,
  markLead: 0.28,
  harmless: 14,
  pressGoalSide: 0.6,
  pressLead: 0.35,
  pressBehind: 0.6,
};

const OUR_GOAL = { x: 0, y: 20 };
const REACH = 2;
const TOP_SPEED = 4;
const FULL_KICK = 20;
const UNSTOPPABLE = 3.8; // a shot from this near is over the line before anyone may touch it
const HORIZON = 45; // ticks
const TINY = 1e-9; // keeps a divisor above zero
const SHOT_AIMS = [16.05, 23.95, 18, 22, 20];
const POSTS = [16.05, 23.95];
const COMPASS = [[1, 0], [0.707, 0.707], [0, 1], [-0.707, 0.707], [-1, 0], [-0.707, -0.707], [0, -1], [0.707, -0.707]];
const sqrt = Math.sqrt;

// A ball kicked at speed s has rolled s * ROLLED[n] after n ticks.
const ROLLED = [0];
for (let n = 0, step = 0.1; n <= HORIZON; n++, step *= 0.93) ROLLED.push(ROLLED[n] + step);

// This tick's world. Players and the ball are { x, y, vx, vy }.
let team, rivals, ball, orders;
// Rivals one tick from now: they see a kick only after it is made, so they react from here.
let lateRivals;

// Memory between ticks.
let lastOwner = null;
let tacklesResume = 0;
let ticksWithoutBall = 0;
let ticksWithoutShot = 0;
const supportOffsets = [];

function decide(view) {
  team = view.me.players.map(flatten);
  rivals = view.opp.players.map(flatten);
  ball = flatten(view.ball);
  orders = [];
  remember(view);

  const owner = view.ball.owner;
  if (!owner) raceForBall(view);
  else if (owner.side === 'me') attack(team[owner.player], view.tick);
  else {
    press(rivals[owner.player]);
    defend(ball, rivals[owner.player], view);
  }
  return { orders: orders.filter(Boolean) };
}

function remember(view) {
  const owner = view.ball.owner && view.ball.owner.side;
  // Only a tackle moves the ball straight from one side to the other, and no tackle follows for ten ticks.
  if (owner && lastOwner && owner !== lastOwner) tacklesResume = view.tick + 10;
  lastOwner = owner;
  ticksWithoutBall = owner === 'me' ? 0 : ticksWithoutBall + 1;
  ticksWithoutShot = owner === 'opp' ? 0 : ticksWithoutShot + 1;
}

// ---- The search ----

// A plan is { score, target }, with a speed if it is a kick, and a receiver and meeting point if it is a pass.
function attack(carrier, tick) {
  lateRivals = rivals.map((p) => ({ x: p.x + p.vx * 0.1, y: p.y + p.vy * 0.1, vx: p.vx, vy: p.vy }));
  let plan = bestRun(carrier, tacklesResume - tick);
  plan = betterShot(plan);
  for (const mate of team) plan = betterPass(plan, carrier, mate);

  if (plan.speed) kick(carrier, plan.target, plan.speed);
  else sprint(carrier, plan.target);
  if (plan.receiver && plan.receiver !== carrier) sprint(plan.receiver, plan.meeting);
  if (plan.speed && !plan.receiver) ticksWithoutShot = 0;
  support(plan.meeting || ball, tick);
}

// Runs six ticks in each direction, and looks for tacklers at every second tick.
function bestRun(carrier, safeTicks) {
  const near = rivals.filter((p) => distance(p, carrier) < 10);
  let best = { score: -Infinity };
  for (const [dx, dy] of COMPASS) {
    let { x, y, vx, vy } = carrier;
    let chance = 1;
    let room = 0;
    let through = false;
    for (let ticks = 2; ticks <= 6 && !through; ticks += 2) {
      const ax = dx * TOP_SPEED - vx;
      const ay = dy * TOP_SPEED - vy;
      const share = Math.min(1, 1.6 / (sqrt(ax * ax + ay * ay) + TINY));
      x = clamp(x + vx * 0.2 + ax * share * 0.15, 0, 60);
      y = clamp(y + vy * 0.2 + ay * share * 0.15, 0, 40);
      vx += ax * share;
      vy += ay * share;
      room = roomAt(near, x, y, ticks);
      if (room < REACH && ticks > safeTicks) chance *= 1 - WEIGHT.tackle;
      through = x > 60 - UNSTOPPABLE && y > 16 && y < 24;
    }
    const score = gamble(chance, through ? 1 : worth(x, y, room), x, y) - 6 * WEIGHT.tick;
    if (score > best.score) best = { score, target: { x: carrier.x + dx, y: carrier.y + dy } };
  }
  return best;
}

function betterShot(best) {
  for (const y of SHOT_AIMS) {
    const score = shotChance(ball.x, ball.y, y, 0);
    if (score > 0 && score > best.score) best = { score, target: { x: 60, y }, speed: FULL_KICK };
  }
  return best;
}

// Tries the ball to the mate's feet, to either side and into its path, both hard and soft.
// The carrier is its own mate too: it can knock the ball past a defender and run on.
function betterPass(best, carrier, mate) {
  if (mate === carrier) {
    for (const dy of [-4, 0, 4]) best = tryPass(best, mate, { x: ball.x + 5, y: ball.y + dy }, 9, 3);
    return best;
  }
  const feet = { x: mate.x + mate.vx * 0.2, y: mate.y + mate.vy * 0.2 };
  const range = distance(ball, feet) + TINY;
  if (range > 28) return best;
  const acrossX = (ball.y - feet.y) / range;
  const acrossY = (feet.x - ball.x) / range;
  best = tryPass(best, mate, feet, Math.min(FULL_KICK, range / ROLLED[2]), 2);
  for (const aside of [-1.7, 1.7, -3.2, 3.2]) {
    best = tryPass(best, mate, { x: feet.x + acrossX * aside, y: feet.y + acrossY * aside }, FULL_KICK, 2);
  }
  for (const [dx, dy] of [[5, 0], [3, 4], [3, -4]]) {
    const space = { x: feet.x + dx, y: feet.y + dy };
    best = tryPass(best, mate, space, Math.min(FULL_KICK, 0.7 * distance(ball, space) + 5), 2);
  }
  return best;
}

// Returns this pass if it beats the best plan so far. The cheap tests come first, to drop most passes early.
function tryPass(best, receiver, target, speed, firstTick) {
  const scale = speed / (distance(ball, target) + TINY);
  const shot = { x: ball.x, y: ball.y, vx: (target.x - ball.x) * scale, vy: (target.y - ball.y) * scale };
  const meeting = meet(receiver, shot, firstTick, 25);
  const { ticks, short } = meeting;
  if (ticks > 25 || meeting.offField || speed < 0.1) return best;

  // The ball jumps to whoever takes it, so the next move starts from the receiver's feet.
  const { x, y } = towards(meeting, receiver, short);
  const delay = ticks * WEIGHT.tick;
  const mayShoot = x > 44;
  if (!mayShoot && worth(x, y, Infinity) - delay <= best.score) return best;

  const chance = clamp(1 + (clearance(shot, ticks, short, WEIGHT.passDoubt) - WEIGHT.passMargin) / WEIGHT.passDoubt, 0, 1);
  if (chance <= best.score || chance === 0) return best;

  let prize = worth(x, y, roomAt(rivals, x, y, ticks * WEIGHT.closing));
  if (mayShoot) {
    for (const post of POSTS) prize = Math.max(prize, WEIGHT.nextShot * shotChance(x, y, post, ticks * WEIGHT.keeperShift));
  }
  const score = gamble(chance, prize, (x + ball.x) / 2, (y + ball.y) / 2) - delay;
  return score > best.score ? { score, target, speed, receiver, meeting } : best;
}

// ---- Scoring a position ----

// The worth of holding the ball at (x, y), with the nearest opponent `room` away.
function worth(x, y, room) {
  const wide = y > 22 ? y - 22 : y < 18 ? 18 - y : 0;
  const toGoal = sqrt((60 - x) * (60 - x) + wide * wide * 1.3);
  const danger = toGoal < WEIGHT.dangerRange ? 1 - toGoal / WEIGHT.dangerRange : 0;
  const pressure = room > WEIGHT.roomEnough ? 0 : room < 0 ? 1 : 1 - room / WEIGHT.roomEnough;
  const place = WEIGHT.possession + WEIGHT.upfield * (1 - toGoal / 60) + WEIGHT.danger * danger;
  return place * (1 - WEIGHT.pressure * pressure * caution());
}

// What a move is worth if it wins `prize` with this chance, and otherwise loses the ball at (x, y).
function gamble(chance, prize, x, y) {
  const nearHome = Math.max(0, 1 - sqrt(x * x + (y - 20) * (y - 20)) / 40);
  const loss = WEIGHT.turnover + WEIGHT.turnoverAtHome * nearHome;
  return prize - (1 - chance) * (prize + loss) * caution();
}

// Against a packed defence every way forward looks bad, so caution fades as an attack drags on.
function caution() {
  return ticksWithoutShot < 100 ? 1 : Math.max(0.25, 2 - ticksWithoutShot / 100);
}

// The chance of scoring from (x, y), if defenders first get `headStart` closer to the shot.
function shotChance(x, y, aimY, headStart) {
  const range = sqrt((60 - x) * (60 - x) + (aimY - y) * (aimY - y)) + TINY;
  if (range > 24 || x >= 60) return 0;
  let ticks = 1; // the last tick before the ball crosses the line
  while (FULL_KICK * ROLLED[ticks + 1] <= range) ticks++;
  const shot = { x, y, vx: ((60 - x) / range) * FULL_KICK, vy: ((aimY - y) / range) * FULL_KICK };
  return clamp(1 + (clearance(shot, ticks, REACH, WEIGHT.shotDoubt) - headStart) / WEIGHT.shotDoubt, 0, 1);
}

// ---- Predicting the ball and the players ----

// By how much every opponent misses a kicked ball up to tick `last`; negative if one of them can take it.
// Nobody may touch it in tick 1. In the last tick they must also be nearer than the receiver, who is `short` of it.
function clearance(shot, last, short, hopeless) {
  const { x, y, vx, vy } = shot;
  const speed = sqrt(vx * vx + vy * vy) + TINY;
  const farthest = REACH + 0.4 * last + 0.5;
  let least = 3;
  for (let i = 0; i < 5; i++) {
    const rival = lateRivals[i];
    const along = ((rival.x - x) * vx + (rival.y - y) * vy) / speed;
    const aside = ((rival.x - x) * vy - (rival.y - y) * vx) / speed;
    if (aside > farthest || aside < -farthest || along < -4 || along > speed * ROLLED[last] + farthest) continue;

    // Start just before the ball draws level with this rival, and stop once it is getting away.
    let tick = 2;
    while (tick < last - 1 && speed * ROLLED[tick + 1] < along - 1) tick++;
    for (let before = Infinity; tick <= last; tick++) {
      const gap = shortfall(rival, x + vx * ROLLED[tick], y + vy * ROLLED[tick], tick - 1);
      if (gap > before) break;
      before = gap;
      const miss = gap - (tick === last ? short : REACH);
      if (miss < least) least = miss;
      if (least < -hopeless) return least;
    }
  }
  return least;
}

// When and where a player can first take a rolling ball, and how far `short` of it the player then is.
function meet(player, rolling, firstTick, lastTick) {
  const closingSpeed = 0.4 + 0.1 * sqrt(rolling.vx * rolling.vx + rolling.vy * rolling.vy);
  let ticks = firstTick;
  let x, y, gap, offField;
  while (ticks <= lastTick) {
    x = rolling.x + rolling.vx * ROLLED[ticks];
    y = rolling.y + rolling.vy * ROLLED[ticks];
    offField = x < 0 || x > 60 || y < 0 || y > 40;
    if (offField) {
      if (x < 0 && y > 15 && y < 25) return { ticks: HORIZON + distance(player, { x: 0, y }), x: 0.5, y, short: 0, offField };
      x = bounce(x, 60);
      y = bounce(y, 40);
    }
    gap = shortfall(player, x, y, ticks);
    if (gap < REACH - 0.1) break;
    ticks += 1 + Math.floor(Math.max(0, gap - REACH) / closingSpeed); // skip ticks in which it cannot have arrived
  }
  if (ticks > lastTick) ticks = lastTick + gap; // nobody arrives in time: the nearest counts as first
  return { ticks, x, y, short: gap > 0 ? gap : 0, offField };
}

// How far from (x, y) a player still is after sprinting at it. Momentum matters: turning round takes ten ticks.
function shortfall(player, x, y, ticks) {
  const { vx, vy } = player;
  const dx = x - player.x;
  const dy = y - player.y;
  const range = sqrt(dx * dx + dy * dy) + TINY;
  if (ticks <= 3) {
    // This soon, it can only bend its present path a little.
    const offX = dx - vx * 0.1 * ticks;
    const offY = dy - vy * 0.1 * ticks;
    const bent = sqrt(offX * offX + offY * offY) - 0.04 * ticks * (ticks + 1);
    return bent > range - 0.4 * ticks ? bent : range - 0.4 * ticks;
  }
  const closing = (vx * dx + vy * dy) / range;
  const turnTicks = sqrt(vx * vx + vy * vy + 16.001 - 8 * closing) / 0.8;
  const turning = ticks < turnTicks ? ticks : turnTicks;
  const lost = (TOP_SPEED - closing) * turning * (1 - (turning + 1) / (2 * turnTicks));
  return range - 0.1 * (TOP_SPEED * ticks - lost);
}

// How near to (x, y) any of these players can get in that many ticks.
function roomAt(players, x, y, ticks) {
  let room = 10;
  for (let i = 0; i < players.length; i++) {
    const player = players[i];
    const beyond = room + 0.4 * ticks;
    if ((player.x - x) * (player.x - x) + (player.y - y) * (player.y - y) > beyond * beyond) continue;
    const gap = shortfall(player, x, y, ticks);
    if (gap < room) room = gap;
  }
  return room;
}

// ---- Off the ball ----

function raceForBall(view) {
  const ours = firstToBall(team);
  const theirs = firstToBall(rivals);
  if (ours.ticks <= theirs.ticks + 2 || theirs.ticks > HORIZON) sprint(ours.player, ours);
  else press({ x: theirs.x, y: theirs.y, vx: 0, vy: 0 });

  if (ours.ticks < theirs.ticks || (ours.ticks === theirs.ticks && ours.short < theirs.short)) support(ours, view.tick);
  else defend(theirs, theirs.player, view);
}

function firstToBall(players) {
  let first = { ticks: Infinity };
  for (const player of players) {
    const meeting = meet(player, ball, 1, HORIZON);
    meeting.player = player;
    if (meeting.ticks + meeting.short / 10 < first.ticks + (first.short || 0) / 10) first = meeting;
  }
  return first;
}

// A sweeper, two strikers and a link player. One of the last three looks for better space in each tick.
function support(spot, tick) {
  const x = Math.min(spot.x + SHAPE.strikerAhead, SHAPE.strikerTop);
  const y = 20 + (spot.y - 20) * SHAPE.strikerShift;
  const posts = [
    { x, y: y - SHAPE.strikerWide },
    { x, y: y + SHAPE.strikerWide },
    { x: clamp(spot.x + SHAPE.linkAhead, 8, SHAPE.linkTop), y: spot.y + (spot.y < 20 ? SHAPE.linkWide : -SHAPE.linkWide) },
  ];
  supportOffsets[tick % 3] = openSpace(posts[tick % 3], spot);
  assign(guardSpot(spot, Math.max(SHAPE.keeperOut, spot.x * SHAPE.sweeperShare)));
  posts.forEach((post, i) => {
    const [dx, dy] = supportOffsets[i] || [0, 0];
    assign({ x: post.x + dx * SHAPE.roam, y: post.y + dy * SHAPE.roam });
  });
}

// The direction in which to step from a post, so as to be worth most and have a clear line from the ball.
function openSpace(post, spot) {
  let best;
  let bestScore = -Infinity;
  for (const step of COMPASS) {
    const x = clamp(post.x + step[0] * SHAPE.roam, 2, 58);
    const y = clamp(post.y + step[1] * SHAPE.roam, 2, 38);
    const lane = roomAt(rivals, (2 * x + spot.x) / 3, (2 * y + spot.y) / 3, 0);
    const score = worth(x, y, roomAt(rivals, x, y, 0)) * (1 - (lane < 4 ? WEIGHT.openLane * (1 - lane / 4) : 0));
    if (score > bestScore) {
      bestScore = score;
      best = step;
    }
  }
  return best;
}

// Tackles come by chance, tick after tick, so the presser runs with the carrier and stays on its goal side.
function press(carrier) {
  const ahead = { x: carrier.x + carrier.vx * 0.5, y: carrier.y + carrier.vy * 0.5 };
  const presser = nearestFree(towards(ahead, OUR_GOAL, SHAPE.pressBehind));
  const seconds = Math.min(1.5, SHAPE.pressLead + Math.max(0, distance(presser, carrier) - REACH) / 6);
  const spot = { x: carrier.x + carrier.vx * seconds, y: carrier.y + carrier.vy * seconds };
  move(presser, towards(spot, OUR_GOAL, SHAPE.pressGoalSide));
}

function defend(spot, carrier, view) {
  // A side that is hiding the ball will not shoot, so the keeper comes out and every rival is marked.
  const hunting = view.score.me <= view.score.opp && ticksWithoutBall > 60 && spot.x > 24;
  const ballRange = distance(spot, OUR_GOAL);
  if (!hunting) assign(guardSpot(spot, SHAPE.keeperOut));
  if (!hunting && ballRange < SHAPE.coverRange) assign(guardSpot(spot, ballRange * SHAPE.coverShare));

  const threats = rivals.filter((p) => p !== carrier).sort((a, b) => distance(a, OUR_GOAL) - distance(b, OUR_GOAL));
  for (const rival of threats) {
    const next = { x: rival.x + rival.vx * SHAPE.markLead, y: rival.y + rival.vy * SHAPE.markLead };
    if (hunting) assign(towards(next, spot, 1));
    else if (distance(rival, OUR_GOAL) > ballRange + SHAPE.harmless) assign({ x: spot.x + carrier.vx, y: spot.y + carrier.vy });
    else assign(towards(towards(next, spot, SHAPE.markBallSide), OUR_GOAL, SHAPE.markGoalSide));
  }
}

// The point `out` from our goal line that leaves the ball the same angle on each side.
function guardSpot(spot, out) {
  const toLowPost = distance(spot, { x: 0, y: 16 });
  const toHighPost = distance(spot, { x: 0, y: 24 });
  const onLine = { x: 0, y: 16 + (8 * toLowPost) / (toLowPost + toHighPost) };
  return towards(onLine, spot, Math.min(out, distance(onLine, spot) * 0.6));
}

// Sends the nearest player who has no order yet, so hand out the most urgent jobs first.
function assign(spot) {
  const player = nearestFree(spot);
  if (player) move(player, spot);
}

function nearestFree(spot) {
  let nearest = null;
  let least = Infinity;
  for (let id = 0; id < 5; id++) {
    if (orders[id]) continue;
    const range = distance(team[id], spot);
    if (range < least) {
      least = range;
      nearest = team[id];
    }
  }
  return nearest;
}

// ---- Orders and geometry ----

function move(player, to) {
  orders[player.id] = { player: player.id, move: { x: to.x, y: to.y } };
}

// Players slow down as they near their target, so aim beyond it.
function sprint(player, to) {
  move(player, towards(player, to, 5));
}

function kick(player, to, speed) {
  orders[player.id] = { player: player.id, kick: { x: to.x, y: to.y, power: speed * 5 } };
}

function flatten({ pos, vel }, id) {
  return { id, x: pos.x, y: pos.y, vx: vel.x, vy: vel.y };
}

// The point `step` along the line from one point to another.
function towards(from, to, step) {
  const share = step / (distance(from, to) + TINY);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function distance(a, b) {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return sqrt(dx * dx + dy * dy);
}

function bounce(value, wall) {
  return value < 0 ? -value : value > wall ? 2 * wall - value : value;
}

function clamp(value, low, high) {
  return value < low ? low : value > high ? high : value;
}
