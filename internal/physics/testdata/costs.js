// Plays by chasing and random kicks, and logs the most ops that each call took.
const most = {};
function measure(name, call, per = () => 1) {
  const start = arena.opsLeft().tick, result = call();
  most[name] = Math.max(most[name] ?? 0, (start - arena.opsLeft().tick - overhead) / per(result));
  return result;
}
let state, overhead = 0;
measure("nothing", () => 0);
overhead = most.nothing;
delete most.nothing;

function decide(view) {
  const mine = brawl(view.tick, 0), theirs = brawl(view.tick, 1), target = { x: view.tick % 60, y: 20, z: 1 };
  state = measure("fromView", () => physics.fromView(view, state));
  measure("step", () => physics.step(state, mine, theirs));
  measure("kickTo", () => physics.kickTo(state, target));
  if (view.tick % 3 === 0) {
    measure("ballPath", () => physics.ballPath(state), (path) => (path.length > 20 ? path.length - 1 : Infinity));
    measure("firstToBall", () => physics.firstToBall(state));
  }
  if (view.tick === 899) console.log(JSON.stringify(most));
  return { orders: state.owner?.side === "me" ? mine : [1, 2, 3].map((player) => ({ player, move: view.ball.pos })) };
}
