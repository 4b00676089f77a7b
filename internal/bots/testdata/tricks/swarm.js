// Every outfielder who is near their carrier sprints at it.
{
  const RANGE = 10;
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    const { orders } = plain(view);
    const { pos: ball, vel, owner } = view.ball;
    if (owner?.side !== 'opp') return { orders };
    const move = { x: ball.x + vel.x * 0.5, y: ball.y + vel.y * 0.5, speed: 6 };
    const joins = ({ player }) => player > 0 && gap(view.me.players[player].pos, ball) < RANGE;
    return { orders: orders.map((order) => (joins(order) ? { player: order.player, move } : order)) };
  };
}
