// Each paragraph is a script of its own. tell logs what a function returns or throws.
class A { #x = [1]; static count = 0; constructor(n) { this.n = n; A.count++ } get x() { return this.#x } #hidden() { return 2 } open() { return this.#hidden() } static peek(o) { return o.#x } }
class B extends A {}
class C extends B { constructor(...all) { super(...all); this.target = new.target.name } open() { return super.open() + 1 } }
tell(() => [new B([1]), new C(2).open(), new C(3), new A().x, A.count])
tell(() => A.peek({}))
tell(() => A())
tell(() => B())

class Early extends Object { constructor() { this.x = 1 } }
class Twice extends Object { constructor() { super(); super() } }
class Other extends Object { constructor() { return 5 } }
class List extends Array {}
for (const kind of [Early, Twice, Other, List, () => {}, Math.max, 5]) tell(() => new kind(2))
tell(() => new List(1, 2).map(x => x))

function Old(x) { this.x = x }
for (const prototype of [{a: 1}, 5, {set x(v) { this.y = v }}, Object.freeze({x: 0}), new Proxy({}, {set: () => true}), new Int8Array(1)]) {
  Old.prototype = prototype
  tell(() => [new Old([1]), new Old(2).a])
}

const give = o => { o.x = [1]; o.y = 2; o.z = 3; return o }
for (const o of [{}, {}, Object.preventExtensions({}), Object.freeze({x: 0}), {y: 0}, Object.create(null), [], () => {}, 'text', {}]) tell(() => give(o))
Object.defineProperty(Object.prototype, 'y', {set(v) { this.seen = v }, configurable: true})
tell(() => give({}))
tell(() => ({x: 1, y: 2, x: 3}))

const grow = a => { a[a.length] = [1]; a.push([2]); a[0] = 3; return a }
for (const a of [[], [1, 2], Array(3), Object.freeze([1]), Object.preventExtensions([]), Object.defineProperty([], 'length', {writable: false})]) tell(() => grow(a))
Object.defineProperty(Array.prototype, 0, {set(v) { console.log('set', v) }, get() { return 'inherited' }})
tell(() => grow([]))
tell(() => [][0])

for (const kind of [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array]) {
  const a = new kind(6)
  tell(() => { let i = 0; for (const v of [-1, 300, 70000.7, NaN, '5', 2 ** 31, 9]) a[i++] = v; a[1]++; return [a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[-0], a[0.5], a.length] })
}
tell(() => { const b = new ArrayBuffer(8), a = new Int8Array(b); b.transfer(); a[0] = 1; return [a[0], a.length] })

const walk = (all, stop) => { const seen = []; for (const x of all) { if (x === stop) break; seen.push(x) } return seen }
tell(() => [walk([1, 2, 3], 2), walk([1, , 3], 0), walk('ab'), walk(new Set([1])), walk([7].entries()), walk([7].keys())])
tell(() => { const a = [1]; for (const x of a) if (x < 4) a.push(x + 1); return a })
tell(() => { const a = [1, 2, 3]; for (const x of a) a.length = 0; return a })
Object.getPrototypeOf([].values()).return = () => { console.log('closed'); return {} }
tell(() => { const [a, b = 5, ...c] = [[1]], [d] = [1, 2]; for (const x of [1]) return [a, b, c, d, x] })
tell(() => { for (const x of [1]) null.y })
Object.getPrototypeOf([].values()).next = () => ({done: true})
tell(() => walk([1]))
Array.prototype[Symbol.iterator] = function* () { yield 9 }
tell(() => walk([1]))

function mapped(a, b) { a = [5]; arguments[1] = 6; return [a, b, arguments[0], arguments.length] }
function rest(a, ...others) { a = 0; return [a, others] }
function defaults(a = [1], b = () => a) { a = 2; return b() }
tell(() => [mapped(1, 2, 3), mapped(), rest([1], [2], 3), defaults()])

tell(() => { const all = []; for (let i = 0; i < 3; i++) all.push(() => i++); return all.map(f => f() + f()) })
tell(() => { function counter() { let n = [0]; return {up: () => n = [n[0] + 1], get: () => n} } const c = counter(); c.up(); return c.get() })
tell(() => { const f = () => late; f(); let late = 1 })
tell(() => { const f = () => { late = 1 }; f(); let late })
tell(() => { late = 1 + 2; let late })
tell(() => { return late; let late })
tell(() => { if (late) return 1; let late })
tell(() => { try { late(1) } catch (e) { return e } let late })
tell(() => { late[0]; let late })
tell(() => { const fixed = 1; (() => { fixed = 2 })() })

const constant = 1; var plain = 2
tell(() => { constant = 2 })
tell(() => { fresh = [1]; fresh = [2]; delete globalThis.fresh; return typeof fresh })
tell(() => { Object.defineProperty(globalThis, 'computed', {get: () => 7, configurable: true}); return computed + plain })
tell(() => { undefined = 1; return undefined })

tell(() => { let trail = ''; outer: for (let i = 0; i < 3; i++) { try { try { if (i) continue outer; throw [i] } finally { trail += 'f' } } catch (e) { trail += e } } return trail })
tell(() => { const f = () => { try { return [1] } finally { console.log('finally') } }; return f() })
tell(() => [1, 2].map(x => { try { return [x].map(y => y.a.b) } catch (e) { return e.stack } }))

tell(() => Function('o', 'with (o) { x = x + 1; return [x, y] }')({x: 1, y: [2]}))
tell(() => { let x = 1; eval('x += 2; var y = 3'); return [x, typeof y] })
tell(() => { const tag = (parts, ...values) => [parts, values]; return tag`a${1}b` })

function* numbers() { let n = 0; try { for (;;) n += yield n } finally { console.log('done') } }
tell(() => { const g = numbers(); g.next(); return [g.next(2), g.return(1)] })
tell(() => { (async () => console.log(await [1].map(x => x + 1)))(); return 0 })

tell(() => [[3, 1, 2].sort((a, b) => [a, b].sort((x, y) => y - x)[0] === a ? 1 : -1), [1, 2].reduce((a, b) => a + b, 5), [1].reduce(() => 0)])
tell(() => [1].map(function (x, i, all) { return [this, x, i, all] }, {self: 1}))
tell(() => { const seen = []; new Map([[1, 2]]).forEach((v, k) => seen.push(k, v)); return [seen, new Int8Array([2, 1]).sort((a, b) => a - b).find(x => x > 1)] })
tell(() => [].reduce((a, b) => a))

const values = [0, -0, 1, NaN, '', '1', 'a' + 1, 'a1', 'x'.repeat(9000) + 'y', 'x'.repeat(9000) + 'y', null, undefined, true, false, 1n, [], [1], Symbol.iterator]
let table = ''
for (const a of values) for (const b of values) table += (a == b ? 1 : 0) + (a === b ? 2 : 0) + (a != b ? 4 : 0) + (!a ? 8 : 0)
console.log(table)

const object = {a: 1, 2: 'two', get b() { return 3 }, __proto__: {c: 4}}
tell(() => ['a', 'b', 'c', 'd', 2, 2.0, -1, '2', null].map(key => object[key]))
tell(() => ['abc'.length, 'abc'.missing, (1.5).toFixed(1), true.length, 'abc'[1], new String('ab').length, new Map([[1, 2]]).size])

let holder = {get a() { holder = null; return [1] }}
tell(() => { const key = 'a'; return holder[key] })
tell(() => { const o = new Proxy({}, {get() { throw [1] }, set() { throw [2] }}), key = 'k' + 1; try { o[key] } catch (e) { o[key + 2] = e } })
tell(() => [[0, -0], [-0, 0], [1, NaN], [NaN, 1], [2, 1.5], [1, 1]].map(([a, b]) => [Math.min(a, b), Math.max(a, b), Math.sqrt(b)].map(v => 1 / v).join()))

const kept = new WeakMap
tell(() => { let key = {}; kept.set(key, [1]); key = null; const other = {}; return kept.has(other) })
tell(() => { let o = {get a() { return 1 }, set a(v) {}}, p = {get a() { return 1 }, set a(v) {}}; o = null; return p.a })

const many = Array.from({length: 300}, (_, i) => `sum += ${i}.5;`).join('')
tell(() => Function(`let sum = 0; ${many} try { sum++; null.x } catch { sum-- } if (sum) return; return sum`)())
tell(() => Function(`var ${Array.from({length: 2500}, (_, i) => `v${i} = ${i}`)}; return v2499`)())

const edges = [0, -0, 1, -1, 3, -3, 31, 32, 0.5, -2.5, 65536, 2147483647, -2147483648, 4294967295, 2 ** 53, -(2 ** 63), 1e300, Infinity, NaN]
const bits = new DataView(new ArrayBuffer(8))
for (const expression of '+ - * / % & | ^ << >> >>> < <= > >= == !=='.split(' ').map(o => `a ${o} b`).concat('-a', '+a', '~a', '!a', 'a++ / a', '--a', 'a += b', 'a < b ? 1 : 2', '!(a >= b) ? 1 : 2', 'Math.min(a, b)', 'Math.max(a, b)')) {
  const operation = Function('a', 'b', `return ${expression}`)
  let digest = 0
  for (const a of edges) for (const b of edges) {
    const result = +operation(a, b)
    bits.setFloat64(0, result === result ? result : 7)
    digest = Math.imul(digest, 31) + bits.getInt16(0) + bits.getInt32(2) + bits.getInt16(6) | 0
  }
  console.log(expression, digest)
}

const shapes = []
for (let i = 0; i < 3000; i++) { const o = {['k' + i]: 1}; o.x = 1; o.y = 2; shapes.push(o) }
console.log(shapes.length)
