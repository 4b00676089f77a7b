// The carrier shoots at full power as soon as it is in range, at the post farther from their keeper.
{
  const RANGE = 14;
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    const { orders } = plain(view);
    const { pos: ball, owner } = view.ball;
    if (owner?.side !== 'me' || gap(ball, { x: 60, y: 20 }) > RANGE) return { orders };
    const keeper = view.opp.players[0].pos;
    const keeperIsLow = (keeper.y - ball.y) * (60 - ball.x) < (20 - ball.y) * (keeper.x - ball.x);
    const kick = { x: 60, y: keeperIsLow ? 23.7 : 16.3, power: 100 };
    const dithers = (order) => order.player === owner.player && order.kick?.x !== 60;
    return { orders: orders.map((order) => (dithers(order) ? { player: order.player, kick } : order)) };
  };
}
