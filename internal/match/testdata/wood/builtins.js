// Calls a different family of built-ins each tick, on sizes that grow.
const jobs = [
  (n) => Array.from({ length: n }, (_, i) => (i * 7919) % 101).sort((a, b) => a - b).indexOf(50),
  (n) => Object.freeze(new Array(n).fill(1)).includes(2),
  (n) => JSON.parse(JSON.stringify({ list: new Array(n).fill({ a: 1.5 }) })),
  (n) => 'ab '.repeat(n).split(' ').join('-').replace(/a(b)/g, '$1').toUpperCase().padEnd(2 * n),
  (n) => [...new Set(new Map(new Array(n).fill(0).map((_, i) => [i, i % 9])).values())],
  (n) => new Float64Array(n * 20).fill(2).map(Math.sqrt).reduce((a, b) => a + b, 0),
  (n) => structuredClone(Object.fromEntries(Object.entries({ ...new Array(n).fill(3) }))),
  (n) => (3n ** BigInt(n)).toString(16),
  (n) => { (async () => { for (let i = 0; i < n; i++) await i; })(); },
  (n) => { Promise.reject(n).catch(() => {}); Promise.resolve().then(() => { throw new Error('lost'); }); },
  (n) => { try { n.missing(); } catch (error) { return error.message.length; } },
  (n) => [...(function* () { for (let i = 0; i < n; i++) yield Math.hypot(i, Math.sin(i)) ** 1.5; })()].flat(),
  (n) => new (class { #v = n; get v() { return this.#v + Math.random() + performance.now() + Date.now(); } })().v,
  (n) => new Function('a', 'return a + ' + n)(1),
];
function decide(view) {
  jobs[view.tick % jobs.length](1 + (view.tick >> 2));
  return { orders: [] };
}
