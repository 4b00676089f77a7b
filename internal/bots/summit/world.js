// What the team sees and remembers, and how it gives orders.

export const sqrt = Math.sqrt;
export const min = Math.min;
export const max = Math.max;
export const abs = Math.abs;
export const floor = Math.floor;
export const TINY = 1e-9; // keeps a divisor above zero
export const KEEPER = 0;
export const REACH = 2;
export const JOG = 4;
export const OUR_GOAL = { x: 0, y: 20 };
export const THEIR_GOAL = { x: 60, y: 20 };
export const COMPASS = [
  [1, 0], [0.707, 0.707], [0, 1], [-0.707, 0.707], [-1, 0], [-0.707, -0.707], [0, -1], [0.707, -0.707],
];

// Players and the ball are { x, y, vx, vy }. `carrier` is the player of either side who has the ball, or null.
export let team, rivals, ball, carrier, orders;
export let tick, ticksLeft, lead, conceded;
// Whether the league has sprints and lifted kicks, and its top speed.
export let legs, air, sprint;
// The ticks that must pass before the next tackle, and since the ball last changed sides.
export let grace = 0;
export let spell = 0;
export let weHadItLast = false;

let goals = 0;

export function see(view) {
  const before = carrier;
  const { pos, vel, owner } = view.ball;
  tick = view.tick;
  ticksLeft = view.ticksTotal - tick;
  conceded = view.score.opp;
  lead = view.score.me - conceded;
  legs = view.me.players[0].stamina !== undefined;
  air = pos.z !== undefined;
  sprint = legs ? 6 : JOG;
  team = view.me.players.map((p, id) => readPlayer(p, id, true));
  rivals = view.opp.players.map((p, id) => readPlayer(p, id, false));
  ball = { x: pos.x, y: pos.y, z: pos.z ?? 0, vx: vel.x, vy: vel.y, vz: vel.z ?? 0 };
  carrier = owner && (owner.side === 'me' ? team : rivals)[owner.player];
  orders = [];

  const turnedOver = carrier && carrier.ours !== weHadItLast;
  const kickOff = view.score.me + conceded !== goals;
  goals = view.score.me + conceded;
  // A tackle takes the ball straight from one side to the other. It and a catch stop tackles for ten ticks.
  grace = kickOff ? 0 : turnedOver && (before || carrier.hands) ? 10 : max(0, grace - 1);
  spell = turnedOver || kickOff ? 0 : spell + 1;
  if (carrier) weHadItLast = carrier.ours;
  else if (before) (before.ours ? team : rivals)[before.id].firstTouch = 2;
}

function readPlayer({ pos, vel, stamina = 0 }, id, ours) {
  const hands = air && id === KEEPER && (ours ? pos.x : 60 - pos.x) <= 8 && abs(pos.y - 20) <= 10;
  // `firstTouch` is the first tick from now in which it may take the ball. motion.js fills in `drift` and `range`.
  const { x, y } = pos;
  return { id, ours, x, y, vx: vel.x, vy: vel.y, stamina, hands, firstTouch: 1, drift: null, range: null, depth: 0 };
}

// Asks for this velocity. Without `speed`, a player runs at three times the distance to its target.
export function steer(p, vx, vy, top) {
  const speed = length(vx, vy);
  const far = legs ? 5 / (speed + TINY) : 1 / 3;
  const move = { x: p.x + vx * far, y: p.y + vy * far };
  if (legs) move.speed = min(speed, top);
  orders[p.id] = { player: p.id, move };
}

export function kick(p, x, y, speed, lift) {
  const order = { x, y, power: min(100, speed * 5) };
  if (air) order.lift = lift;
  orders[p.id] = { player: p.id, kick: order };
}

export function length(x, y) {
  return sqrt(x * x + y * y);
}

export function distance(a, b) {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return sqrt(dx * dx + dy * dy);
}

// The point `step` along the line from one point to another.
export function towards(from, to, step) {
  const share = step / (distance(from, to) + TINY);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function ahead(p, seconds) {
  return { x: p.x + p.vx * seconds, y: p.y + p.vy * seconds };
}

export function clamp(value, low, high) {
  return value < low ? low : value > high ? high : value;
}
