// When ahead and pressed, the carrier kicks the ball above head height, towards the most room, and runs under it.
{
  const DROP = 18.9; // how far a lob at full power has gone when it is back at head height
  const TRAVEL = 4.7; // how far away the ball comes down
  const PRESSED = 2.3;
  const UPFIELD = 0.1; // how much room a unit of ground is worth
  const FROM_X = 0; // the boss plays on until the ball is this far up the field
  const WAYS = [[1, 0], [0.7, 0.7], [0, 1], [-0.7, 0.7], [-1, 0], [-0.7, -0.7], [0, -1], [0.7, -0.7]];
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    let { orders } = plain(view);
    const give = (order) => (orders = [...orders.filter((o) => o.player !== order.player), order]);
    const { pos: ball, vel, owner } = view.ball;
    if (view.score.me <= view.score.opp || owner?.side !== 'me' || ball.x < FROM_X) return { orders };

    const coming = view.opp.players.map((p) => ({ x: p.pos.x + p.vel.x * 0.4, y: p.pos.y + p.vel.y * 0.4 }));
    const merit = (spot) => Math.min(...coming.map((rival) => gap(rival, spot))) + UPFIELD * spot.x;
    const spots = WAYS.map(([dx, dy]) => ({
      x: Math.max(2, Math.min(58, ball.x + vel.x * 0.4 + dx * TRAVEL)),
      y: Math.max(2, Math.min(38, ball.y + vel.y * 0.4 + dy * TRAVEL)),
    }));
    const spot = spots.reduce((a, b) => (merit(a) >= merit(b) ? a : b));
    if (view.opp.players.some((rival) => gap(rival.pos, ball) < PRESSED)) {
      const power = Math.min(100, (100 * gap(ball, spot)) / DROP);
      give({ player: owner.player, kick: { ...spot, power, lift: 16 } });
    } else give({ player: owner.player, move: { ...spot, speed: 4 } });
    return { orders };
  };
}
