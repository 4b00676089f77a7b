let state, over = false, drawn = 0;
const noted = new Set();
const note = (what, happened) => happened && !noted.has(what) && noted.add(what) && console.log(what);
const KEYS = ["x", "y", "z", "vx", "vy", "vz", "stamina"];
const alike = (a, b) => KEYS.every((key) => a[key] === b[key]);
const same = (a, b) => a.tick === b.tick && a.owner?.side === b.owner?.side && a.owner?.player === b.owner?.player &&
  alike(a.ball, b.ball) && a.me.every((p, i) => alike(p, b.me[i])) && a.opp.every((p, i) => alike(p, b.opp[i]));

function decide(view) {
  const orders = brawl(view.tick, 0);
  if (over) return { orders };
  state ??= physics.fromView(view);
  if (state.score.me !== view.score.me || state.score.opp !== view.score.opp) throw new Error("the score differs");
  over = state.ball.goal !== null; // a kick-off follows
  note("goal", over);
  if (over) return { orders };
  if (!same(state, physics.fromView(view))) throw new Error(`differs: ${JSON.stringify(state)}`);

  const before = state, kept = view.tick % 8 ? null : JSON.stringify(before), from = drawn;
  state = physics.step(before, orders, brawl(view.tick, 1), () => DRAWS[drawn++]);
  if (kept && JSON.stringify(before) !== kept) throw new Error("step changed its argument");
  note("kick", before.owner && !state.owner);
  note("tackle", state.risk > 0 && state.tackleFrom > before.tackleFrom);
  note("catch", state.risk === 0 && state.tackleFrom > before.tackleFrom);
  note("tie", !before.owner && drawn - from > (state.risk > 0 ? 1 : 0));
  note("wall", !before.owner && !state.owner && before.ball.vx * state.ball.vx < 0);
  note("bounce", !before.owner && before.ball.vz < 0 && state.ball.vz > 0);
  return { orders };
}
