// Two players run at goal side by side and pass every other tick, so that neither ever holds the ball for a tackle.
// The boss still takes the shots, and plays on when no partner is near.
{
  const APART = 2.6;
  const PAIRED = 3.8; // the longest pass that arrives before a rival may touch it
  const PRESSED = 3; // start passing when a rival is this near
  const PACE = 5;
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;
  let pair = null;

  decide = (view) => {
    let { orders } = plain(view);
    const give = (order) => (orders = [...orders.filter((o) => o.player !== order.player), order]);
    const { pos: ball, owner } = view.ball;
    const team = view.me.players;
    if (owner?.side === 'me' && !orders.some((o) => o.kick?.x === 60)) {
      const mates = [1, 2, 3, 4].filter((id) => id !== owner.player);
      const partner = mates.reduce((a, b) => (gap(team[a].pos, ball) <= gap(team[b].pos, ball) ? a : b));
      pair = { from: owner.player, to: partner, tick: view.tick };
    } else if (owner || !pair || view.tick > pair.tick + 1) return { orders };

    const from = team[pair.from].pos;
    const { pos: to, vel } = team[pair.to];
    const side = to.y < from.y ? -APART : APART;
    const y = from.y + (20 - side / 2 - from.y) * 0.2;
    const paired = gap(from, to) < PAIRED;
    give({ player: pair.to, move: { x: from.x + (paired ? 5 : 2), y: y + side, speed: paired ? PACE : 6 } });
    if (!paired) return { orders };

    const feet = { x: to.x + vel.x * 0.2, y: to.y + vel.y * 0.2 };
    if (owner && view.opp.players.some((rival) => gap(rival.pos, ball) < PRESSED)) {
      give({ player: pair.from, kick: { ...feet, power: Math.min(100, (5 * gap(ball, feet)) / 0.193) } });
    } else give({ player: pair.from, move: { x: from.x + 5, y, speed: PACE } });
    return { orders };
  };
}
