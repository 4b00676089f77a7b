// Logs all that a view holds, in order.
function decide(view) {
  console.debug(JSON.stringify(view));
  return { orders: [{ player: 4, move: view.ball.pos, kick: { x: 60, y: 17, power: 90 } }] };
}
