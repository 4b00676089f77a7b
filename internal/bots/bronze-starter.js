// A first bronze team. New in bronze: a move may carry a speed up to 6, and every player has stamina.
// The view is mirrored, so you always defend x = 0 and attack x = 60. Both goals span y = 16 to 24.
// 青铜联赛的入门球队。青铜的新规则：move 可以带 speed（最高 6），每名球员都有体力 stamina。
// 画面已做镜像：你总是守 x = 0、攻 x = 60，两边球门都在 y = 16 到 24 之间。

const KEEPER = 0;

// Running at 4 is free. A sprint spends 2 stamina a tick, out of 100. Going slower than 4 wins it back.
// 速度 4 不耗体力。冲刺每 tick 消耗 2 点体力（满值 100），速度低于 4 时体力回升。
const WALK = 3;
const JOG = 4;
const SPRINT = 6;

// Start here: the players on the ball and after it only jog. Change JOG to SPRINT to beat bronze-1.
// 从这里改起：带球和追球的人都只是慢跑。把 JOG 改成 SPRINT，就能赢下 bronze-1。
const HURRY = JOG;

// A player reaches 2 for a slow ball but only 1.2 for the fastest, so a hard shot from close by beats a keeper.
// 慢球在 2 以内就能拿到，最快的球只有 1.2，所以近距离大力射门能打穿门将。
const SHOOTING_RANGE = 10;

// Where each player waits, measured from a point between the ball and the field's long axis.
// 每名球员等球的位置，从球与场地纵轴之间的中点量起。
const POSTS = [null, { x: -6, y: -2 }, { x: -6, y: 2 }, { x: -3, y: -4 }, { x: -3, y: 4 }];

/** @param {View} view */
function decide(view) {
  const { ball } = view;
  const carrier = ball.owner && ball.owner.side === 'me' ? ball.owner.player : -1;
  const soon = { x: ball.pos.x + ball.vel.x * 0.4, y: ball.pos.y + ball.vel.y * 0.4 };
  const chaser = carrier < 0 ? nearestOutfielder(view.me.players, soon) : -1;

  const orders = view.me.players.map((player, id) => {
    if (id === carrier) return attack(id, ball.pos, view.opp.players[KEEPER].pos);
    if (id === KEEPER) return move(id, { x: 3, y: (soon.y + 20) / 2 }, SPRINT);
    // Next: whoever takes the ball with a rival within 2 loses it one time in five. Be there when they receive.
    // 下一步：接球时若有对手在 2 以内，五次里会丢一次。对方接球时贴上去。
    if (id === chaser) return move(id, soon, player.stamina > 30 ? HURRY : JOG);
    return move(id, { x: Math.max(5, ball.pos.x + POSTS[id].x), y: (ball.pos.y + 20) / 2 + POSTS[id].y }, WALK);
  });
  return { orders };
}

// Next: this carrier never passes. Pass softly, to a team-mate with room: a hard ball is hard to take.
// 下一步：持球人从不传球。把球轻轻传给有空当的队友：球太快就不好接。
function attack(id, pos, keeper) {
  if (id === KEEPER) return { player: id, kick: { x: 25, y: pos.y < 20 ? 8 : 32, power: 100 } };
  const goal = { x: 60, y: 20 };
  if (distance(pos, goal) > SHOOTING_RANGE) return move(id, goal, HURRY);
  return { player: id, kick: { x: 60, y: keeper.y < 20 ? 23.7 : 16.3, power: 100 } };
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
