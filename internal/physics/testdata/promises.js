// Kicks the ball about and fetches it, against a team that keeps out of the way. Throws if a prediction fails.
const checked = { path: 0, race: 0, kick: 0, immunity: 0 };
const near = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs((a.z ?? 0) - (b.z ?? 0)) < 1e-9;
function expect(what, holds) {
  if (!holds) throw new Error(`a wrong ${what}`);
  checked[what]++;
}
let state, plan, kicker;

function decide(view) {
  const before = state;
  state = physics.fromView(view, before);
  if (view.tick === 899) console.log(JSON.stringify(checked));
  if (kicker !== undefined) expect("immunity", state.me[kicker].touchFrom === view.tick + 1 && state.kicker === "me");
  kicker = undefined;

  if (state.owner) {
    if (plan) expect("race", view.tick <= plan.tick + plan.race.ticks);
    plan = null;
    const target = { x: 18 + Math.random() * 10, y: 12 + Math.random() * 16 };
    if (state.air && Math.random() < 0.5) target.z = Math.random() * 2;
    const kick = physics.kickTo(state, target, Math.random() < 0.5 ? undefined : 14);
    if (!kick || state.owner.side !== "me") return { orders: [0, 1, 2, 3, 4].map((player) => ({ player, move: target })) };
    const orders = [{ player: (kicker = state.owner.player), kick }];
    expect("kick", near(physics.ballPath(physics.step(state, orders))[kick.ticks - 1], target));
    return { orders };
  }
  plan ??= { tick: view.tick, path: physics.ballPath(state, 100), race: physics.firstToBall(state, ["me"], 100) };
  expect("path", view.tick < plan.tick + plan.race.ticks && near(plan.path[view.tick - plan.tick], view.ball.pos));
  return { orders: [{ player: plan.race.player, move: plan.race.move }] };
}
