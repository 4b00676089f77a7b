// Meets one new name and one new shape a tick. The engine's tables then grow, which costs ops, at ticks that depend on
// exactly how many of each the engine started with.
const kept = [];
function decide(view) {
  kept.push({ ['name' + view.tick]: 1 });
  if (view.tick % 2) kept.push(Symbol());
  return { orders: [] };
}
