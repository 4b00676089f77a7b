// When ahead, the carrier takes the ball to one of their corners, and a mate stands by to win back any tackle.
{
  const FROM_X = 0; // the boss plays on until the ball is this far up the field
  const ESCORT_RANGE = 15;
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    let { orders } = plain(view);
    const give = (order) => (orders = [...orders.filter((o) => o.player !== order.player), order]);
    const { pos: ball, owner } = view.ball;
    if (view.score.me <= view.score.opp || owner?.side !== 'me' || ball.x < FROM_X) return { orders };

    const team = view.me.players;
    const corner = { x: 60, y: ball.y < 20 ? 0 : 40 };
    const pressed = view.opp.players.some((rival) => gap(rival.pos, ball) < 4);
    give({ player: owner.player, move: { ...corner, speed: pressed ? 6 : 4 } });
    const mates = [1, 2, 3, 4].filter((id) => id !== owner.player);
    const escort = mates.reduce((a, b) => (gap(team[a].pos, ball) <= gap(team[b].pos, ball) ? a : b));
    if (gap(team[escort].pos, ball) < ESCORT_RANGE) give({ player: escort, move: { x: ball.x, y: ball.y } });
    return { orders };
  };
}
