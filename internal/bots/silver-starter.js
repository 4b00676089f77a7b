// A first silver team. New in silver: a kick may carry a lift up to 16, the ball has a height, and keepers have hands.
// The view is mirrored, so you always defend x = 0 and attack x = 60. Both goals span y = 16 to 24, and are 2.5 high.
// 白银联赛的入门球队。白银的新规则：kick 可以带 lift（最高 16），球有了高度，门将可以用手。
// 画面已做镜像：你总是守 x = 0、攻 x = 60，两边球门都在 y = 16 到 24 之间，高 2.5。

const KEEPER = 0;
const WALK = 3;
const JOG = 4;
const SPRINT = 6;

// Lift is the ball's upward speed. At 10 it clears heads (1.5), and at 16 it clears a keeper's hands (4).
// Start here: their keeper stands far off its line. Change 0 to 16 and lob it, to beat silver-1.
// lift 是球向上的速度：10 能越过头顶（1.5），16 能越过门将的手（4）。
// 从这里改起：对方门将站得离门线很远。把 0 改成 16 吊射，就能赢下 silver-1。
const SHOT_LIFT = 0;

// With full lift and full power, the ball comes back down under the bar this far away. Half the power, half as far.
// lift 和力量都拉满时，球飞出这么远正好落到横梁以下。力量减半，距离也减半。
const LOB_RANGE = 18.5;

// Where each player waits, measured from a point between the ball and the field's long axis.
// 每名球员等球的位置，从球与场地纵轴之间的中点量起。
const POSTS = [null, { x: -6, y: -2 }, { x: -6, y: 2 }, { x: -3, y: -4 }, { x: -3, y: 4 }];

/** @param {View} view */
function decide(view) {
  const { ball } = view;
  const carrier = ball.owner && ball.owner.side === 'me' ? ball.owner.player : -1;
  // Nobody can head a ball above 1.5, so run farther ahead of a high one. Next: work out where it comes down.
  // 高过 1.5 的球谁也顶不到，所以追高球要多留提前量。下一步：算出它的落点。
  const seconds = ball.pos.z > 1.5 ? 0.8 : 0.5;
  const soon = { x: ball.pos.x + ball.vel.x * seconds, y: ball.pos.y + ball.vel.y * seconds };
  const chaser = carrier < 0 ? nearestOutfielder(view.me.players, soon) : -1;

  const orders = view.me.players.map((_, id) => {
    if (id === carrier) return attack(id, ball.pos);
    // Player 0 has hands only in its box: within 8 of its goal line, from y = 10 to 30.
    // 0 号球员只有在本方禁区里才能用手：离门线 8 以内，y 在 10 到 30 之间。
    if (id === KEEPER) return move(id, { x: 2, y: (soon.y + 20) / 2 }, SPRINT);
    if (id === chaser) return move(id, soon, SPRINT);
    return move(id, { x: Math.max(5, ball.pos.x + POSTS[id].x), y: (ball.pos.y + 20) / 2 + POSTS[id].y }, WALK);
  });
  return { orders };
}

// A kick strays more when it is hard, high or hurried by a rival, so a lob aims at the middle of the goal.
// Next: a keeper on its line catches every lob. Get closer to that one, and shoot low, inside a post.
// 力量越大、球越高、身边有对手，踢得就越偏，所以吊射瞄准球门正中。
// 下一步：守在门线上的门将能接住所有吊射。对付它要再带近些，贴着门柱内侧低射。
function attack(id, pos) {
  if (id === KEEPER) return { player: id, kick: { x: 25, y: pos.y < 20 ? 8 : 32, power: 100, lift: 10 } };
  const goal = { x: 60, y: 20 };
  const range = distance(pos, goal);
  if (range > LOB_RANGE) return move(id, goal, SPRINT);
  return { player: id, kick: { x: goal.x, y: goal.y, power: (100 * range) / LOB_RANGE, lift: SHOT_LIFT } };
}

function nearestOutfielder(team, spot) {
  let nearest = 1;
  for (let id = 2; id < team.length; id++) {
    if (distance(team[id].pos, spot) < distance(team[nearest].pos, spot)) nearest = id;
  }
  return nearest;
}

function distance(a, b) {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

function move(player, to, speed) {
  return { player, move: { x: to.x, y: to.y, speed } };
}
