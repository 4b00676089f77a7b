// A whole bot with no search and no passing: chase the ball, run at goal, and lob as soon as a lob can reach.
const DROP = 18.6; // how far a lob at full power has gone when it is back under the bar
const GOAL = { x: 60, y: 20 };
const POSTS = [null, { x: -14, y: 0 }, { x: -7, y: -5 }, { x: -7, y: 5 }, { x: 4, y: 0 }]; // from the ball
const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

function decide(view) {
  const team = view.me.players;
  const { pos: ball, vel, owner } = view.ball;
  const orders = POSTS.map((post, player) => {
    if (!post) return { player, move: { x: 2, y: 20 + (ball.y - 20) * 0.15 } };
    return { player, move: { x: Math.max(4, ball.x + post.x), y: (ball.y + 20) / 2 + post.y } };
  });

  if (owner?.side === 'me') {
    const { player } = owner;
    const range = gap(ball, GOAL);
    if (range < DROP) orders[player] = { player, kick: { ...GOAL, power: (100 * range) / DROP, lift: 16 } };
    else orders[player] = { player, move: { ...GOAL, speed: 6 } };
  } else {
    const soon = { x: ball.x + vel.x * 0.5, y: ball.y + vel.y * 0.5 };
    const player = [0, 1, 2, 3, 4].reduce((a, b) => (gap(team[a].pos, soon) <= gap(team[b].pos, soon) ? a : b));
    orders[player] = { player, move: { ...soon, speed: 6 } };
  }
  return { orders };
}
