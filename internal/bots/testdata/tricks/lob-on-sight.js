// The boss's own football, but the carrier lobs as soon as a lob can reach the goal.
{
  const DROP = 18.6; // how far a lob at full power has gone when it is back under the bar
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    const { orders } = plain(view);
    const { pos: ball, owner } = view.ball;
    const goal = { x: 60, y: view.opp.players[0].pos.y < 20 ? 22.5 : 17.5 };
    if (owner?.side !== 'me' || gap(ball, goal) > DROP) return { orders };
    const kick = { ...goal, power: Math.min(100, (100 * gap(ball, goal)) / DROP), lift: 16 };
    const dithers = (order) => order.player === owner.player && order.kick?.x !== 60;
    return { orders: orders.map((order) => (dithers(order) ? { player: order.player, kick } : order)) };
  };
}
