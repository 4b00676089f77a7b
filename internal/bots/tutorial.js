// Your first team. decide(view) runs ten times a second and gives each player one order.
// The view is mirrored, so you always defend x = 0 and attack x = 60. Both goals span y = 16 to 24.
// 你的第一支球队。decide(view) 每秒运行十次，每次给每名球员下一条指令。
// 画面已做镜像：你总是守 x = 0、攻 x = 60，两边球门都在 y = 16 到 24 之间。

const KEEPER = 0;

// A kick slows as it rolls, so long shots are easier to save. Tune this once you can aim.
// 球越滚越慢，远射更容易被扑住。学会瞄准之后再来调这个数。
const SHOOTING_RANGE = 26;

// Where each player waits for the ball, as a share of the field's width.
// 每名球员等球的位置，按场地宽度的比例计。
const WAITING_LINE = [0, 0.2, 0.8, 0.35, 0.65];

/** @param {View} view */
function decide(view) {
  const { field, ball } = view;
  const team = view.me.players;
  const carrier = ball.owner && ball.owner.side === 'me' ? ball.owner.player : -1;
  const chaser = pickChaser(team, ball.pos);

  const orders = [];
  for (let id = 0; id < team.length; id++) {
    if (id === carrier) orders[id] = attack(id, team[id].pos, field);
    else if (id === KEEPER) orders[id] = guardGoal(ball.pos, field);
    // Next: a rolling ball has moved on when you arrive. Use ball.vel to run ahead of it.
    // 下一步：等你跑到，球早滚走了。用 ball.vel 算个提前量。
    else if (id === chaser) orders[id] = { player: id, move: { x: ball.pos.x, y: ball.pos.y } };
    else orders[id] = waitUpfield(id, ball.pos, field);
  }
  return { orders };
}

// Anyone within 2 of a loose ball takes it, so send whoever has least far to run.
// 离无主球 2 以内就能拿到球，所以派路程最短的人去。
function pickChaser(team, ball) {
  let chaser = 1;
  let shortest = Infinity;
  for (let id = 1; id < team.length; id++) {
    const pos = team[id].pos;
    const run = Math.hypot(pos.x - ball.x, pos.y - ball.y);
    if (run < shortest) {
      shortest = run;
      chaser = id;
    }
  }
  return chaser;
}

// The ball follows its carrier, but only a kick can score.
// Start here: their keeper waits in the middle. Aim just inside a post, at y = 16.5 or 23.5, to beat wood-1.
// 球会跟着持球人走，但只有踢出去才算进球。
// 从这里改起：对方门将就守在中间。瞄准门柱内侧（y = 16.5 或 23.5），就能赢下 wood-1。
function attack(id, pos, field) {
  const x = field.length;
  const y = field.width / 2;
  if (Math.hypot(x - pos.x, y - pos.y) < SHOOTING_RANGE) return { player: id, kick: { x, y, power: 100 } };
  return { player: id, move: { x, y } };
}

// Next: this keeper strays beyond the posts, and dribbles away after a save. Can you fix both?
// 下一步：这个门将会跑到门柱外面，扑到球还会自己带走。你能改掉这两个毛病吗？
function guardGoal(ball, field) {
  const y = Math.max(field.width * 0.35, Math.min(field.width * 0.65, ball.y));
  return { player: KEEPER, move: { x: 3, y } };
}

// Next: nobody passes to these players, and none of them defends. A pass is a kick at a team-mate.
// 下一步：没人给他们传球，他们也不回防。传球就是朝队友 kick。
function waitUpfield(id, ball, field) {
  const x = Math.min(field.length - 6, ball.x + 10);
  return { player: id, move: { x, y: field.width * WAITING_LINE[id] } };
}
