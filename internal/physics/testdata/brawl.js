// Random orders that depend only on the tick, so that one side can know the other's. Some are out of range.
// Targets are multiples of 1/64, for which mirroring is exact.
function brawl(tick, team) {
  let n = (typeof SALT === "number" ? SALT : 0) * 7919 + tick * 104729 + team * 15485863 + 1;
  const random = () => (n = (n * 48271) % 2147483647) / 2147483647;
  random(), random();
  const upTo = (most) => Math.floor(random() * most * 64) / 64;
  const orders = [];
  for (let player = 0; player < 5; player++) {
    const kind = random(), atGoal = random() < 0.5;
    const x = atGoal ? 60 * Math.floor(random() * 2) : upTo(80) - 10, y = atGoal ? 14 + upTo(12) : upTo(60) - 10;
    if (kind < 0.2) continue;
    const order = { player };
    if (kind < 0.45) order.kick = { x, y, power: upTo(160) - 5, lift: kind < 0.3 ? undefined : upTo(18) };
    if (kind > 0.4) order.move = { x, y, speed: kind > 0.9 ? undefined : upTo(9) - 1 };
    orders.push(order);
  }
  return orders;
}

function mirrored(orders) {
  for (const { move, kick } of orders) for (const to of [move, kick]) if (to) to.x = 60 - to.x;
  return orders;
}
