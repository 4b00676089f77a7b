// Folds every kind of inexact arithmetic into where its players run, so that one wrong bit changes the match.
const bits = new DataView(new ArrayBuffer(8));
let digest = 0;
function fold(x) {
  bits.setFloat64(0, x === x ? x : 0);
  digest = Math.imul(digest ^ bits.getInt32(0) ^ bits.getInt32(4), 16777619);
}
const functions = Object.getOwnPropertyNames(Math).filter(name => typeof Math[name] === 'function' && name !== 'sumPrecise');

function decide(view) {
  const a = view.ball.pos.x * Math.random(), b = view.ball.pos.y / 7 - 2;
  for (const name of functions) fold(Math[name](view.tick % 2 ? a : a / 60, b));
  [a ** b, a * b + a, a % b, a * 1e12 | 0, a * 1e300 >>> 0, +a.toFixed(7), parseFloat(a.toPrecision(9)), Number(7n ** BigInt(view.tick % 40))].forEach(fold);
  fold(Date.UTC(2000 + a, b, a, 1e6 * b) + new Date(a * 1e11).getHours());
  new Float32Array([a, b]).forEach(fold);
  if (view.tick % 100 === 0) console.log(digest, a, String(new Date));
  return { orders: [1, 2, 3].map(player => ({ player, move: { x: view.ball.pos.x + digest % 5, y: view.ball.pos.y } })) };
}
