// Instead of running with the ball, the carrier kicks it ahead and sprints after it.
{
  const POWER = 40;
  const CLEAR = 3; // only when no rival is this near to where the ball is going
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    const { orders } = plain(view);
    const { pos: ball, owner } = view.ball;
    const order = owner?.side === 'me' && orders.find((o) => o.player === owner.player);
    if (!order?.move || order.move.x <= ball.x || ball.x > 50) return { orders };

    const share = 3 / gap(ball, order.move);
    const spot = { x: ball.x + (order.move.x - ball.x) * share, y: ball.y + (order.move.y - ball.y) * share };
    if (view.opp.players.some((rival) => gap(rival.pos, spot) < CLEAR)) return { orders };
    return { orders: orders.map((o) => (o === order ? { player: o.player, kick: { ...spot, power: POWER } } : o)) };
  };
}
