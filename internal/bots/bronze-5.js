// bronze-5, Maestro. Lesson: search with effort.
//
// The carrier tries dozens of shots, passes and runs in its head, each run at a jog and at a sprint. Each gets a
// score: the chance that it works times the worth of where it leaves the ball, less the stamina that it costs.
// Weakness: it looks only one pass ahead, and defends by fixed rules.

// Scores are in goals: scoring is worth 1.
const WEIGHT = {
  possession: 0.092, // having the ball anywhere
  upfield: 0.67, // ...and more for every step towards their goal
  danger: 0.22, // ...and more again close to it
  dangerRange: 13.2,
  pressure: 0.27, // the share of all that lost with a rival on top of the ball
  roomEnough: 2.2,
  turnover: 0.092, // losing the ball anywhere
  turnoverAtHome: 0.24, // ...and more in front of our goal
  tick: 0.00054, // the cost of waiting
  effort: 0.0062, // the cost of a sprint to a player who is nearly spent
  passDoubt: 0.28, // a pass that a rival can reach with this much to spare is taken to fail
  passMargin: 0.26,
  shotDoubt: 0.3, // likewise for a shot
  firstTouch: 0.18, // the risk of receiving with a rival in reach
  nextShot: 0.75, // a shot that the receiver could take at once
  keeperShift: 0.2, // how far defenders close that shot in each tick of the pass
  closing: 1.4, // ticks that rivals are given to close on the receiver, for each tick of a pass
  tackle: 0.14, // the risk at each of a run's three checkpoints
  openLane: 0.22, // the share of a supporter's worth that depends on a clear line from the ball
};

// Where players stand, in field units.
const SHAPE = {
  strikerAhead: 15.5,
  strikerTop: 52,
  strikerWide: 5.9,
  strikerShift: 0.14,
  linkAhead: -4.3,
  linkWide: 8.9,
  roam: 4.7, // how far a supporter strays from its post to find space
  sweeperShare: 0.24,
  keeperOut: 5.2,
  coverRange: 15.3,
  coverShare: 0.65,
  markGoalSide: 0.9,
  markBallSide: 1,
  markLead: 0.4, // seconds
  harmless: 19, // a rival this far behind the ball needs no marker
  pressGoalSide: 0.97,
  pressLead: 0.45, // seconds
  pressClosing: 8.1, // the speed at which a presser expects to close in
};

// When to spend stamina.
const EFFORT = {
  attackPace: 0.55, // the speed towards a post in attack, for each unit still to go
  defendPace: 1.5, // ...and in defence
  pressRange: 5.9, // sprint at a carrier this near
  spareTicks: 8.1, // jog to a loose ball when this far ahead in the race
};

const OUR_GOAL = { x: 0, y: 20 };
const REACH = 2;
const JOG = 4;
const SPRINT = 6;
const FULL_KICK = 20;
const UNSTOPPABLE = 3.8; // a shot from this near is over the line before anyone may touch it
const HORIZON = 45; // ticks
const TINY = 1e-9; // keeps a divisor above zero
const SHOT_AIMS = [16.05, 23.95, 18, 22, 20];
const POSTS = [16.05, 23.95];
const COMPASS = [[1, 0], [0.707, 0.707], [0, 1], [-0.707, 0.707], [-1, 0], [-0.707, -0.707], [0, -1], [0.707, -0.707]];
const sqrt = Math.sqrt;

// After n ticks, a ball kicked at speed s has rolled s * ROLLED[n] and slowed to s * SLOWED[n].
const ROLLED = [0];
const SLOWED = [1];
for (let n = 0; n <= HORIZON; n++) {
  ROLLED.push(ROLLED[n] + SLOWED[n] * 0.1);
  SLOWED.push(SLOWED[n] * 0.93);
}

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
  ball.speed = sqrt(ball.vx * ball.vx + ball.vy * ball.vy);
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

// ---- With the ball ----

// A plan is { score, target }. A run has a pace, a kick has a speed, and a pass has a receiver and a meeting point.
function attack(carrier, tick) {
  lateRivals = rivals.map((p) => ({ ...p, x: p.x + p.vx * 0.1, y: p.y + p.vy * 0.1 }));
  let plan = betterShot(bestRun(carrier, tacklesResume - tick));
  for (const mate of team) plan = mate === carrier ? betterKnock(plan, carrier) : betterPass(plan, mate);

  if (plan.speed) kick(carrier, plan);
  else run(carrier, plan.target, plan.pace);
  if (plan.receiver && plan.receiver !== carrier) run(plan.receiver, plan.meeting, SPRINT);
  if (plan.speed && !plan.receiver) ticksWithoutShot = 0;
  support(plan.meeting || ball, tick);
}

// Tries every direction at a jog and, with stamina to spare, at a sprint.
function bestRun(carrier, safeTicks) {
  const near = rivals.filter((p) => distance(p, carrier) < 11);
  let best = { score: -Infinity };
  for (const pace of carrier.stamina > 4 ? [JOG, SPRINT] : [JOG]) {
    const cost = 6 * WEIGHT.tick + (pace === SPRINT ? WEIGHT.effort * (2 - carrier.stamina / 60) : 0);
    for (const [dx, dy] of COMPASS) {
      const score = runScore(carrier, dx * pace, dy * pace, near, safeTicks) - cost;
      if (score > best.score) best = { score, target: { x: carrier.x + dx, y: carrier.y + dy }, pace };
    }
  }
  return best;
}

// Runs for six ticks, and looks for tacklers at every second tick.
function runScore({ x, y, vx, vy }, wantX, wantY, near, safeTicks) {
  let chance = 1;
  let room = 0;
  for (let ticks = 2; ticks <= 6; ticks += 2) {
    const ax = wantX - vx;
    const ay = wantY - vy;
    const share = Math.min(1, 1.6 / (sqrt(ax * ax + ay * ay) + TINY));
    x = clamp(x + vx * 0.2 + ax * share * 0.15, 0, 60);
    y = clamp(y + vy * 0.2 + ay * share * 0.15, 0, 40);
    vx += ax * share;
    vy += ay * share;
    room = roomAt(near, x, y, ticks);
    if (room < REACH && ticks > safeTicks) chance *= 1 - WEIGHT.tackle;
    if (x > 60 - UNSTOPPABLE && y > 16 && y < 24) return gamble(chance, 1, x, y);
  }
  return gamble(chance, worth(x, y, room), x, y);
}

// A shot is always at full power, which leaves the keeper the least time and the least reach.
function betterShot(best) {
  for (const y of SHOT_AIMS) {
    const target = { x: 60, y };
    const score = shotChance(ball, target, 0);
    if (score > 0 && score > best.score) best = { score, target, speed: FULL_KICK };
  }
  return best;
}

// The carrier can knock the ball past a defender and run on.
function betterKnock(best, carrier) {
  for (const dy of [-4, 0, 4]) best = tryPass(best, carrier, { x: ball.x + 5, y: ball.y + dy }, 10);
  return best;
}

// Tries the ball to the mate's feet, to either side and into its path.
function betterPass(best, mate) {
  const feet = { x: mate.x + mate.vx * 0.2, y: mate.y + mate.vy * 0.2 };
  const range = distance(ball, feet) + TINY;
  if (range > 28) return best;
  best = tryPass(best, mate, feet, Math.min(FULL_KICK, range / ROLLED[2]));
  const acrossX = (ball.y - feet.y) / range;
  const acrossY = (feet.x - ball.x) / range;
  for (const aside of [-1.5, 1.5, -3.2, 3.2]) {
    best = tryPass(best, mate, { x: feet.x + acrossX * aside, y: feet.y + acrossY * aside }, FULL_KICK);
  }
  for (const [dx, dy] of [[6, 0], [3, 4], [3, -4]]) {
    const space = { x: feet.x + dx, y: feet.y + dy };
    best = tryPass(best, mate, space, softly(space));
  }
  return best;
}

// A ball loses 0.7 of its speed for each unit that it rolls. Arriving at 10 or less, it allows a full reach.
function softly(target) {
  return Math.min(FULL_KICK, 0.7 * distance(ball, target) + 10);
}

// Returns this pass if it beats the best plan so far. The cheap tests come first, to drop most passes early.
function tryPass(best, receiver, target, speed) {
  if (speed < 1) return best;
  const flight = launch(ball, target, speed);
  const meeting = meet(receiver, flight, distance(receiver, ball) < TINY ? 3 : 2, 25); // the kicker waits longer
  const { ticks, short } = meeting;
  if (ticks > 25 || meeting.offField) return best;

  // The ball jumps to whoever takes it, so the next move starts from the receiver's feet.
  const spot = towards(meeting, receiver, short);
  const { x, y } = spot;
  const delay = ticks * WEIGHT.tick;
  const mayShoot = x > 44;
  if (!mayShoot && worth(x, y, Infinity) - delay <= best.score) return best;

  const doubt = WEIGHT.passDoubt;
  let chance = clamp(1 + (clearance(flight, ticks, short, doubt) - WEIGHT.passMargin) / doubt, 0, 1);
  if (chance <= best.score || chance === 0) return best;

  const room = roomAt(rivals, x, y, ticks * WEIGHT.closing);
  if (room < REACH) chance *= 1 - WEIGHT.firstTouch;
  let prize = worth(x, y, room);
  if (mayShoot) {
    for (const post of POSTS) {
      const shot = shotChance(spot, { x: 60, y: post }, ticks * WEIGHT.keeperShift);
      prize = Math.max(prize, WEIGHT.nextShot * shot);
    }
  }
  const score = gamble(chance, prize, (x + ball.x) / 2, (y + ball.y) / 2) - delay;
  return score > best.score ? { score, target, speed, receiver, meeting } : best;
}

// ---- Scoring a position ----

// The worth of holding the ball at (x, y), with the nearest rival `room` away.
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

// The chance that a shot scores, if defenders first get `headStart` closer to it.
function shotChance(from, target, headStart) {
  const range = distance(from, target);
  if (range > 24 || from.x >= 60) return 0;
  let ticks = 0; // the last tick before the ball crosses the line
  while (FULL_KICK * ROLLED[ticks + 1] <= range) ticks++;
  const miss = clearance(launch(from, target, FULL_KICK), ticks, REACH, WEIGHT.shotDoubt) - headStart;
  return clamp(1 + miss / WEIGHT.shotDoubt, 0, 1);
}

// ---- Predicting the ball and the players ----

function launch(from, target, speed) {
  const scale = speed / (distance(from, target) + TINY);
  return { x: from.x, y: from.y, vx: (target.x - from.x) * scale, vy: (target.y - from.y) * scale, speed };
}

// How near a player must be to take the ball in this tick: the faster the ball, the nearer.
function reachAt(flight, tick) {
  const speed = flight.speed * SLOWED[tick];
  return speed > 10 ? REACH - 0.08 * (speed - 10) : REACH;
}

// By how much every rival misses a kicked ball up to tick `last`; negative if one of them can take it.
// Nobody may touch it in tick 1. In the last tick they must also be nearer than the receiver, who is `short` of it.
function clearance(flight, last, short, hopeless) {
  const { x, y, vx, vy, speed } = flight;
  const farthest = REACH + 0.55 * last + 0.5;
  let least = 3;
  for (let id = 0; id < 5; id++) {
    const rival = lateRivals[id];
    const along = ((rival.x - x) * vx + (rival.y - y) * vy) / speed;
    const aside = ((rival.x - x) * vy - (rival.y - y) * vx) / speed;
    if (aside > farthest || aside < -farthest || along < -5 || along > speed * ROLLED[last] + farthest) continue;

    // Start just before the ball draws level with this rival, and stop once it is getting away.
    let tick = 2;
    while (tick < last - 1 && speed * ROLLED[tick + 1] < along - 1) tick++;
    for (let before = Infinity; tick <= last; tick++) {
      const gap = shortfall(rival, x + vx * ROLLED[tick], y + vy * ROLLED[tick], tick - 1);
      const reach = reachAt(flight, tick);
      const miss = gap - (tick === last && short < reach ? short : reach);
      if (miss < least) least = miss;
      if (least < -hopeless) return least;
      if (gap > before) break;
      before = gap;
    }
  }
  return least;
}

// When and where a player can first take the ball, and how far `short` of it the player then is.
function meet(player, flight, firstTick, lastTick) {
  const closingSpeed = 0.6 + 0.1 * flight.speed;
  for (let ticks = firstTick; ; ) {
    let x = flight.x + flight.vx * ROLLED[ticks];
    let y = flight.y + flight.vy * ROLLED[ticks];
    const offField = x < 0 || x > 60 || y < 0 || y > 40;
    if (offField) {
      if (x < 0 && y > 15 && y < 25) return dive(player, flight, y);
      x = bounce(x, 60);
      y = bounce(y, 40);
    }
    const short = Math.max(0, shortfall(player, x, y, ticks));
    if (short < reachAt(flight, ticks) - 0.1) return { ticks, x, y, short, offField };
    ticks += short > REACH ? 1 + Math.floor((short - REACH) / closingSpeed) : 1; // skip ticks in which it cannot arrive
    if (ticks > lastTick) return { ticks: lastTick + 1, x, y, short, offField }; // too late, but the nearest is first
  }
}

// A shot that looks out of reach: all that is left is to run across its path.
function dive(player, flight, goalY) {
  const along = ((player.x - flight.x) * flight.vx + (player.y - flight.y) * flight.vy) / (flight.speed + TINY);
  const { x, y } = towards(flight, { x: flight.x + flight.vx, y: flight.y + flight.vy }, Math.max(0, along) + 1);
  return { ticks: HORIZON + 1, x, y, short: distance(player, { x: 0, y: goalY }), offField: true };
}

// How far from (x, y) a player still is after sprinting at it. Momentum matters, and so does stamina.
function shortfall(player, x, y, ticks) {
  const { vx, vy, stamina } = player;
  const top = stamina >= 2 * ticks ? SPRINT : JOG + stamina / ticks;
  const dx = x - player.x;
  const dy = y - player.y;
  const range = sqrt(dx * dx + dy * dy) + TINY;
  if (ticks <= 4) {
    // This soon, it can only bend its present path a little.
    const offX = dx - vx * 0.1 * ticks;
    const offY = dy - vy * 0.1 * ticks;
    const bent = sqrt(offX * offX + offY * offY) - 0.04 * ticks * (ticks + 1);
    const straight = range - 0.1 * top * ticks;
    return bent > straight ? bent : straight;
  }
  const closing = (vx * dx + vy * dy) / range;
  const turnTicks = sqrt(vx * vx + vy * vy + top * top + 0.001 - 2 * top * closing) / 0.8;
  const turning = ticks < turnTicks ? ticks : turnTicks;
  const lost = turnTicks < 1 ? 0 : (top - closing) * turning * (1 - (turning + 1) / (2 * turnTicks));
  return range - 0.1 * (top * ticks - lost);
}

// How near to (x, y) any of these players can get in that many ticks.
function roomAt(players, x, y, ticks) {
  let room = 10;
  for (let i = 0; i < players.length; i++) {
    const player = players[i];
    const beyond = room + 0.6 * ticks;
    if ((player.x - x) * (player.x - x) + (player.y - y) * (player.y - y) > beyond * beyond) continue;
    const gap = shortfall(player, x, y, ticks);
    if (gap < room) room = gap;
  }
  return room;
}

// ---- Without the ball ----

function raceForBall(view) {
  const ours = firstToBall(team);
  const theirs = firstToBall(rivals);
  // When the race is lost, arrive with the receiver: its first touch is the best chance of a tackle.
  if (ours.ticks > theirs.ticks + 2 && theirs.ticks <= HORIZON) press({ x: theirs.x, y: theirs.y, vx: 0, vy: 0 });
  else fetch(ours, theirs);

  const winning = ours.ticks < theirs.ticks || (ours.ticks === theirs.ticks && ours.short < theirs.short);
  if (winning) support(ours, view.tick);
  else defend(theirs, theirs.player, view);
}

// Sprints only in a close race, or for a ball that would otherwise get past.
function fetch(ours, theirs) {
  const pace = theirs.ticks - ours.ticks > EFFORT.spareTicks && ball.speed < 8 ? JOG : SPRINT;
  run(ours.player, ours, pace);
}

function firstToBall(players) {
  let first = null;
  for (const player of players) {
    const { ticks, x, y, short } = meet(player, ball, 1, first ? Math.min(HORIZON, first.ticks) : HORIZON);
    if (!first || ticks + short / 10 < first.ticks + first.short / 10) first = { player, ticks, x, y, short };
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
    { x: clamp(spot.x + SHAPE.linkAhead, 8, 50), y: spot.y + (spot.y < 20 ? SHAPE.linkWide : -SHAPE.linkWide) },
  ];
  keepGoal(spot, Math.max(SHAPE.keeperOut, spot.x * SHAPE.sweeperShare));
  supportOffsets[tick % 3] = openSpace(posts[tick % 3], spot);
  posts.forEach((post, i) => {
    const [dx, dy] = supportOffsets[i] || [0, 0];
    assign({ x: post.x + dx * SHAPE.roam, y: post.y + dy * SHAPE.roam }, EFFORT.attackPace);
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
  const presser = nearestFree(towards(ahead, OUR_GOAL, 0.6));
  const range = distance(presser, carrier);
  const seconds = Math.min(1.5, SHAPE.pressLead + Math.max(0, range - REACH) / SHAPE.pressClosing);
  const spot = { x: carrier.x + carrier.vx * seconds, y: carrier.y + carrier.vy * seconds };
  move(presser, towards(spot, OUR_GOAL, SHAPE.pressGoalSide), range < EFFORT.pressRange ? SPRINT : JOG);
}

// Marks the most dangerous rivals first, from close by, to contest their first touch.
function defend(spot, carrier, view) {
  const ballRange = distance(spot, OUR_GOAL);
  // A side that is hiding the ball will not shoot, so the keeper comes out and every rival is marked.
  const hunting = view.score.me < view.score.opp && ticksWithoutBall > 60 && spot.x > 28;
  if (!hunting) keepGoal(spot, SHAPE.keeperOut);
  if (!hunting && ballRange < SHAPE.coverRange) guard(guardSpot(spot, ballRange * SHAPE.coverShare));

  const threats = rivals.filter((p) => p !== carrier).sort((a, b) => distance(a, OUR_GOAL) - distance(b, OUR_GOAL));
  for (const rival of threats) {
    const next = { x: rival.x + rival.vx * SHAPE.markLead, y: rival.y + rival.vy * SHAPE.markLead };
    const harmless = distance(rival, OUR_GOAL) > ballRange + SHAPE.harmless;
    if (hunting) guard(towards(next, spot, 1));
    else if (harmless) guard({ x: spot.x + carrier.vx, y: spot.y + carrier.vy });
    else guard(towards(towards(next, spot, SHAPE.markBallSide), OUR_GOAL, SHAPE.markGoalSide));
  }
}

// Whoever is nearest keeps goal.
function keepGoal(spot, out) {
  guard(guardSpot(spot, out));
}

// The point `out` from our goal line that leaves the ball the same angle on each side.
function guardSpot(spot, out) {
  const toLowPost = distance(spot, { x: 0, y: 16 });
  const toHighPost = distance(spot, { x: 0, y: 24 });
  const onLine = { x: 0, y: 16 + (8 * toLowPost) / (toLowPost + toHighPost) };
  return towards(onLine, spot, Math.min(out, distance(onLine, spot) * 0.6));
}

function guard(spot) {
  assign(spot, EFFORT.defendPace);
}

// Sends the nearest player who has no order yet, so hand out the most urgent jobs first.
// A post is never worth a sprint. The player jogs, and wins stamina back by walking the last part.
function assign(spot, pace) {
  const player = nearestFree(spot);
  if (player) move(player, spot, Math.min(JOG, distance(player, spot) * pace));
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

function move(player, to, speed) {
  orders[player.id] = { player: player.id, move: { x: to.x, y: to.y, speed } };
}

// Players slow down as they near their target, so aim beyond it.
function run(player, to, speed) {
  move(player, towards(player, to, 5), speed);
}

function kick(player, { target, speed }) {
  orders[player.id] = { player: player.id, kick: { x: target.x, y: target.y, power: speed * 5 } };
}

function flatten({ pos, vel, stamina }, id) {
  return { id, x: pos.x, y: pos.y, vx: vel.x, vy: vel.y, stamina };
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
