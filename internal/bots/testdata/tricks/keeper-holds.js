// When ahead, the team passes back to its keeper, who keeps the ball in the box, as far from any rival as it can.
{
  const BACK_PASS = 25; // the longest
  const CLEAR = 5; // pass back only when no rival is this near to the keeper
  const HIDES = [{ x: 7, y: 11 }, { x: 7, y: 20 }, { x: 7, y: 29 }, { x: 2, y: 11 }, { x: 2, y: 29 }];
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    let { orders } = plain(view);
    const give = (order) => (orders = [...orders.filter((o) => o.player !== order.player), order]);
    const { pos: ball, owner } = view.ball;
    if (view.score.me <= view.score.opp || owner?.side !== 'me') return { orders };

    const room = (spot) => Math.min(...view.opp.players.map((rival) => gap(rival.pos, spot)));
    const keeper = view.me.players[0].pos;
    if (owner.player === 0) {
      const hide = HIDES.reduce((a, b) => (room(a) - gap(a, ball) / 2 >= room(b) - gap(b, ball) / 2 ? a : b));
      give({ player: 0, move: { ...hide, speed: room(ball) < 5 ? 6 : 4 } });
    } else if (gap(ball, keeper) < BACK_PASS && room(keeper) > CLEAR) {
      give({ player: owner.player, kick: { ...keeper, power: Math.min(100, 3.5 * gap(ball, keeper) + 20) } });
    }
    return { orders };
  };
}
