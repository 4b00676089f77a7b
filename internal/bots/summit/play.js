// One tick of football: see, then attack, defend or race for the ball.

import { CARRY, carry } from './carry.js';
import { DEFEND, defend } from './defend.js';
import { DOUBT } from './flight.js';
import { WORTH } from './judge.js';
import { foresee } from './motion.js';
import { RACE, race } from './race.js';
import { survey } from './signs.js';
import { SUPPORT, support } from './support.js';
import { carrier, min, orders, rivals, see, team } from './world.js';

// Replaces the usual numbers with a boss's own.
export function adopt(numbers) {
  const groups = { CARRY, DEFEND, DOUBT, RACE, SUPPORT, WORTH };
  for (const name in numbers) Object.assign(groups[name], numbers[name]);
}

export function look(view) {
  see(view);
  for (const p of team) foresee(p, 0);
  for (const p of rivals) foresee(p, carrier?.ours ? 1 : 0);
  if (!carrier || carrier.ours) survey();
}

export function play() {
  if (carrier?.ours) support(carry(true));
  else if (carrier) defend(carrier, carrier);
  else {
    const first = race();
    if (first.player.ours) support(first);
    else defend(first.player, receiving(first));
  }
  return reply();
}

export function reply() {
  return { orders: orders.filter(Boolean) };
}

// A rival who is about to take the ball does so from as far away as it can, and keeps some of its speed.
export function receiving({ player, ticks, x, y }) {
  const share = min(1, ticks / 12);
  const coast = 0.1 * min(ticks, 5);
  return {
    x: (player.x + player.vx * coast) * (1 - share) + x * share,
    y: (player.y + player.vy * coast) * (1 - share) + y * share,
    vx: player.vx * (1 - share) * 0.5,
    vy: player.vy * (1 - share) * 0.5,
  };
}
