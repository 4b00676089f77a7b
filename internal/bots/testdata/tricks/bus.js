// When ahead and without the ball, everyone but the nearest player stands in the goal mouth.
{
  const DEPTH = 2;
  const FROM_X = 30; // the boss defends until the ball is this near
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const plain = decide;

  decide = (view) => {
    const { orders } = plain(view);
    const { pos: ball, owner } = view.ball;
    if (view.score.me <= view.score.opp || owner?.side !== 'opp' || ball.x > FROM_X) return { orders };

    const team = view.me.players;
    const presser = [1, 2, 3, 4].reduce((a, b) => (gap(team[a].pos, ball) <= gap(team[b].pos, ball) ? a : b));
    const wall = [0, 1, 2, 3, 4].filter((id) => id !== presser).sort((a, b) => team[a].pos.y - team[b].pos.y);
    const stand = (player, i) => ({ player, move: { x: DEPTH, y: 17 + 2 * i, speed: ball.x < 20 ? 6 : 4 } });
    return { orders: [...orders.filter((o) => o.player === presser), ...wall.map(stand)] };
  };
}
