// Not a trick but a yardstick for those used when ahead: whenever it leads, it rolls the ball to the nearest rival.
{
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    const { orders } = plain(view);
    const { pos: ball, owner } = view.ball;
    if (view.score.me <= view.score.opp || owner?.side !== 'me') return { orders };

    const rival = view.opp.players.map((p) => p.pos).reduce((a, b) => (gap(a, ball) <= gap(b, ball) ? a : b));
    const kick = { x: rival.x, y: rival.y, power: Math.min(100, 3.5 * gap(ball, rival) + 20) };
    return { orders: [...orders.filter((o) => o.player !== owner.player), { player: owner.player, kick }] };
  };
}
