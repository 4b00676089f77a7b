package jsvm

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/football-code-arena/arena/game"
)

func testConfig(engineOnly bool) Config {
	return Config{
		TickOps: 200_000, MatchOps: 30_000_000, MemoryBytes: 16 << 20, CallDepth: 1000,
		PowGlobal: "power", EngineOnly: engineOnly,
	}
}

var (
	fastVM   = sync.OnceValue(func() *VM { return New(testConfig(false)) })
	engineVM = sync.OnceValue(func() *VM { return New(testConfig(true)) })
)

func viewAt(tick int) *game.View {
	view := game.NewReferee(&game.Wood, "aa").View(game.Home)
	view.Tick = tick
	return &view
}

// playBody runs a decide with this body for some ticks, and returns its last turn.
func playBody(t testing.TB, vm *VM, setup, body string, ticks int) *Turn {
	t.Helper()
	turn := vm.Load(setup+"\nfunction decide(view) {\n"+body+"\n}\ndecide", 1)
	if turn.Failure != nil {
		t.Fatalf("loading: %+v", turn.Failure)
	}
	for tick := 0; tick < ticks && turn.Failure == nil; tick++ {
		turn = vm.Decide(viewAt(tick))
	}
	if slots := vm.tls.StackSlots(); slots != 0 {
		t.Errorf("%d slots of the engine's stack were left for the next bot", slots)
	}
	return turn
}

func logged(t testing.TB, turn *Turn) string {
	t.Helper()
	if turn.Failure != nil {
		t.Fatalf("failed: %+v", turn.Failure)
	}
	var lines []string
	for _, log := range turn.Logs {
		lines = append(lines, log.Text)
	}
	return strings.Join(lines, "\n")
}

func TestOrdinaryHeavyBotsStayWithinTheLimits(t *testing.T) {
	for name, bot := range map[string]struct {
		setup, body string
		ticks       int
	}{
		"a memo Map": {
			"const memo = new Map",
			"for (let i = 0; i < 800; i++) { const k = view.tick + ',' + i; if (!memo.has(k)) memo.set(k, i) }", 100,
		},
		"a memo object": {
			"const memo = {}", "for (let i = 0; i < 800; i++) memo[`${view.tick}:${i}`] ??= i", 100,
		},
		"a long history": {
			"const past = []", "for (let i = 0; i < 4000; i++) past.push(i); past.slice(-10); past.at(-1)", 100,
		},
		"every view kept": {"const past = []", "past.push(view)", 900},
		"a sliding window": {
			"const past = Array(20000).fill(0)", "for (let i = 0; i < 50; i++) { past.push(i); past.shift() }", 3,
		},
		"a queue": {
			"", "const q = [0]; for (let n = 1; q.length && n < 5000;) { q.shift(); q.push(n++, n++) }", 2,
		},
		"early hits": {
			"const all = Array.from({length: 20000}, (_, i) => i)",
			"for (let i = 0; i < 2000; i++) all.includes(i % 50), all.indexOf(7), all.some(x => x > 0)", 1,
		},
		"typed tables": {
			"const a = new Float64Array(1e6), b = new Float32Array(1e6).fill(1)",
			"a.fill(0, 0, 5000); b.set([1, 2, 3], 9); b.subarray(5, 50).fill(2); new Float32Array(2400)", 100,
		},
		"string building": {
			"let log = ''",
			"let s = ''; for (let i = 0; i < 3000; i++) s += i + ','; log += s; s.split(',').length", 20,
		},
		"scanning a string": {"const s = 'ab,'.repeat(10000)", "for (let i = 0; i >= 0; i = s.indexOf(',', i + 1)) s.charCodeAt(i), s.startsWith('a', i), s.slice(i, i + 2)", 1},
		"JSON clones":       {"", "for (let i = 0; i < 200; i++) JSON.parse(JSON.stringify(view))", 1},
		"structured clones": {"", "for (let i = 0; i < 2000; i++) structuredClone(view)", 1},
		"cyclic garbage": {
			"", "for (let i = 0; i < 300; i++) { const a = {big: new Float64Array(400)}; a.self = {a} }", 50,
		},
		"cycles near the top": {
			"const kept = new Float64Array(1.8e6)",
			"for (let i = 0; i < 300; i++) { const a = {big: new Float64Array(400)}; a.self = {a} }", 50,
		},
		"growing buffers":     {"let b", "b = new Uint8Array(1e6 + view.tick * 5e4)", 100},
		"a long list dropped": {"", "let list = null; for (let i = 0; i < 40000; i++) list = {list}", 2},
		"deep recursion":      {"const f = n => n ? 1 + f(n - 1) : 0", "f(990)", 2},
		"deep through map":    {"const f = n => n ? [n].map(m => f(m - 1))[0] : 0", "f(490)", 2},
		"deep through sort":   {"function f(a) { if (a) [a - 1, 0].sort(f); return 0 }", "f(990)", 2},
		"deep generators":     {"function* g(n) { if (n) yield* g(n - 1); else yield 1 }", "[...g(900)]", 2},
		"a search to the end": {"", "let n = 0; while (arena.opsLeft().tick > 50) n++", 2},
		"a timed search":      {"", "const start = performance.now(); while (performance.now() - start < 190);", 20},
		"a flood of logs":     {"", "for (let i = 0; i < 20000; i++) console.log(view, i)", 2},
		"a flood of drawings": {"", "for (let i = 0; i < 20000; i++) arena.draw.text(1, 2, view)", 2},
		"locale functions":    {"", "(1234.5).toLocaleString('en-US', {maximumFractionDigits: 1}); new Date().toLocaleTimeString(); 'a'.localeCompare('b')", 1},
	} {
		t.Run(name, func(t *testing.T) { logged(t, playBody(t, fastVM(), bot.setup, bot.body, bot.ticks)) })
	}
}

func TestALimitCannotBeCaughtAndNamesItsLine(t *testing.T) {
	for body, want := range map[string]Cause{
		"for (let i = 0; ; i++) view.x = i":                            OutOfOps,
		"new Promise(() => { for (let i = 0; ; i++) view.x = i })":     OutOfOps,
		"(async () => { for (let i = 0; ; i++) view.x = i })()":        OutOfOps,
		"for (const x of (function* () { for (;;) yield 1 })()) x + 1": OutOfOps,
		"Math.sin({valueOf() { for (;;); }})":                          OutOfOps,
		"while (true) {}":                                              OutOfOps,
		"for (;;);":                                                    OutOfOps,
		"Array(4e9).join('')":                                          OutOfOps,
		"[].concat.call(Array(4e9), [1])":                              OutOfOps,
		"/(a*)*b/.test('a'.repeat(40))":                                OutOfOps,
		"new ArrayBuffer(17e6)":                                        OutOfMemory,
		"for (const a = []; ;) a.push(new Int8Array(3000))":            OutOfMemory,
		"for (const a = []; ;) a.push({a: [{}, {}, {}], b: [[], []]})": OutOfMemory,
		"(function f() { f() })()":                                     TooDeep,
		"(function f(n) { n && f(n - 1) })(1100)":                      TooDeep,
		"({get x() { return this.x }}).x":                              TooDeep,
		"(function f() { [1].forEach(f) })()":                          TooDeep,
		"JSON.parse('['.repeat(1e5))":                                  TooDeep,
	} {
		for _, vm := range []*VM{fastVM(), engineVM()} {
			turn := playBody(t, vm, "", "try {\n"+body+"\n} catch { console.log('caught') } finally { console.log('finally') }", 1)
			if f := turn.Failure; f == nil || f.Cause != want || len(turn.Logs) > 0 {
				t.Errorf("%s: got %+v and %v, want cause %d", body, f, turn.Logs, want)
			} else if !vm.config.EngineOnly && (len(f.Places) == 0 || f.Places[0].Line != 4) {
				t.Errorf("%s: placed at %v, want line 4", body, f.Places)
			}
		}
	}
}

func TestTheBudgetIsExact(t *testing.T) {
	loop := func(turns int) *Turn {
		return playBody(t, fastVM(), "", fmt.Sprintf("for (let i = 0; i < %d; i++);", turns), 1)
	}
	if turn := loop(99_999); turn.Failure != nil || turn.Ops != 200_000 {
		t.Errorf("got %d ops and %+v, want exactly the budget", turn.Ops, turn.Failure)
	}
	if turn := loop(100_000); turn.Failure == nil || turn.Ops != 200_000 {
		t.Errorf("got %d ops and %+v, want a failure at the budget", turn.Ops, turn.Failure)
	}
}

// These are the prices that docs/sandbox.md gives. A change to any needs a new rules version.
func TestThePriceList(t *testing.T) {
	const setup = `const list = Array.from({length: 800}, (_, i) => i), text = 'x'.repeat(3200), table = new Float64Array(6400)
		const map = new Map, id = x => x; class Vec { constructor(x) { this.x = x } }`
	for body, want := range map[string]int64{
		"view.ball.pos.x * 2 + 1; ({x: 1, y: [2]})": 0,
		"if (view.tick) view.x = 1":                 1,
		"id(1)":                                     1,
		"Math.hypot(3, 4)":                          1,
		"new Vec(1)":                                3,
		"for (let i = 0; i < 100; i++);":            201,
		"for (const x of list);":                    803,
		"list.forEach(id)":                          801,
		"list.push(1); list.pop(); map.get(1)":      3,
		"list.includes(80)":                         11,
		"list.includes(-1)":                         101,
		"list.slice(0, 80)":                         13,
		"list.shift()":                              13,
		"list.reverse()":                            101,
		"table.fill(1)":                             101,
		"text.toUpperCase()":                        101,
		"new Float64Array(6400)":                    101,
		"/y/.test('x')":                             10,
		"JSON.parse(JSON.stringify(view))":          118,
		"structuredClone(view)":                     46,
		"list.splice(160, 1)":                       13,
		"[].push.apply(list, [1])":                  2,
		"console.log(view, list)":                   1,
		"arena.draw.line(0, 0, 1, 1)":               1,
	} {
		if got := playBody(t, fastVM(), setup, body+"; return", 1).Ops - 1; got != want {
			t.Errorf("%s costs %d ops, want %d", body, got, want)
		}
	}
}

func TestEveryTariffNamesABuiltIn(t *testing.T) {
	vm := fastVM()
	const collect = `const found = new Set
		;(function walk(o) {
			if (Object(o) !== o || found.has(o)) return
			found.add(o); walk(Object.getPrototypeOf(o))
			for (const key of Reflect.ownKeys(o)) walk(Object.getOwnPropertyDescriptor(o, key).value)
		})(globalThis)
		Object.assign(() => {}, {orders: [...found]})`
	if turn := vm.Load(collect, 1); turn.Failure != nil {
		t.Fatal(turn.Failure)
	}
	names := map[string]bool{sourceName(nativeOf(vm.relay).function): true}
	for _, v := range denseValues(peek(vm.decide, vm.atoms.orders)) {
		if classOf(v) == classOf(vm.relay) {
			names[sourceName(nativeOf(v).function)] = true
		}
	}
	for name := range tariffs {
		if !names[name] {
			t.Errorf("no built-in is called %s", name)
		}
	}
	if len(names) > len(knownTariffs)/4 {
		t.Errorf("%d built-ins would crowd a table of %d", len(names), len(knownTariffs))
	}
}

func TestNothingOfOneBotIsLeftForTheNext(t *testing.T) {
	const probe = "console.log(typeof leak, [].map.length, ({}).polluted, Math.random(), view.ball.pos.x, [1, 2].map(x => x * 2))"
	first := playBody(t, fastVM(), "", probe, 1)
	want, wantOps := logged(t, first), first.Ops
	playBody(t, fastVM(), "leak = 1; Array.prototype.map = 0; Object.prototype.polluted = 1",
		"Math.random(); view.ball.pos.x = 0; [1].forEach(function f() { f() })", 1)
	if again := playBody(t, fastVM(), "", probe, 1); logged(t, again) != want || again.Ops != wantOps {
		t.Errorf("got %q in %d ops, want %q in %d", logged(t, again), again.Ops, want, wantOps)
	}
}

func TestWhatABotSees(t *testing.T) {
	for _, c := range []struct{ setup, body, want string }{
		{"", "console.log(Date.now(), +new Date, new Date().toISOString(), new Date(5).getTime(), typeof Date())", "200 200 1970-01-01T00:00:00.200Z 5 string"},
		{"class Later extends Date {}", "console.log(+new Later, new Later instanceof Date)", "200 true"},
		{"let n = 0", "count = ++n; console.log(count)", "3"},
		{"const arena = {w: 60}", "console.log(arena)", "{ w: 60 }"},
		{"var arena = 5; function console() {}", "globalThis.x = arena", ""},
		{"", "const a = arena.opsLeft(), b = arena.opsLeft(); console.log(a.tick, a.tick - b.tick, a.match - b.match)", "199998 1 1"},
		{"", "console.log(power(10, 2), power(2n, 70n), power('2', {valueOf: () => 3}), Math.hypot(), Math.hypot('3', 4), Math.log2(8), Math.sin())", "100 1180591620717411303424n 8 0 5 3 NaN"},
		{"", "try { power(2n, 2) } catch (e) { console.log(e.name) }", "TypeError"},
		{"", "view.ball.pos.x = view.me.players.length = 0; Object.freeze(view.score); view.field.extra = 1", ""},
		{"let last", "console.log(last === view, last?.tick, last?.ball.pos === view.ball.pos); last = view", "false 1 false"},
		{"", "const a = {m: new Map([[1, new Set([2])]]), d: new Date(7), t: new Int8Array([1, 2])}; a.self = a; const b = structuredClone(a); console.log(b, b.self === b, b.m === a.m)",
			"{ m: Map(1) { 1 => Set(1) { 2 } }, d: 1970-01-01T00:00:00.007Z, t: Int8Array(2) [ 1, 2 ], self: [Circular] } true false"},
		{"", "const p = {x: 1}, a = {list: [p, p, [2]], p, 7: 'n'}; a.list.push(a); const b = structuredClone(a); b.p.x = 2; b.more = 1; console.log(b.list, p, b.list[3] === b, a.more, b[7])",
			"[ { x: 2 }, { x: 2 }, [ 2 ], { list: [Circular], p: { x: 2 }, '7': 'n', more: 1 } ] { x: 1 } true undefined n"},
		{"class V { x = 1 }", "console.log(structuredClone([new V, Object.freeze({a: 1}), {get g() { return 1 }, [Symbol()]: 1}, [, 1]]), structuredClone(null), structuredClone(0))",
			"[ { x: 1 }, { a: 1 }, { g: 1 }, [ <1 empty item>, 1 ] ] null 0"},
		{"", "try { structuredClone({a: [{f() {}}]}) } catch (e) { console.log(e.message) }", "structuredClone cannot copy a function"},
		{"let later", "console.log(later); Promise.resolve(view.tick).then(t => later = t)", "1"},
	} {
		if got := logged(t, playBody(t, fastVM(), c.setup, c.body, 3)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.body, got, c.want)
		}
	}
}

func TestEachViewIsFreshWhateverWasDoneToTheLast(t *testing.T) {
	for _, change := range []string{
		"view.ball.pos.x = {}", "view.me.players.pop()", "view.opp.players.reverse()",
		"view.field.goalY[0] = 0", "view.me.players[1].id = 1",
		"delete view.score.me", "Object.preventExtensions(view.rules)",
		"Object.setPrototypeOf(view.ball, null)", "seen.add(view.ball.vel)",
		"view.me = view.opp", "view.side = 7", "view.me.players.length = 9",
		"Object.freeze(view.me.players)", "view.ball.owner = view",
		"view.me.players[0].pos = view.me.players[0].vel", "view.me.players[7] = 1",
	} {
		const describe = `let state = JSON.stringify({...view, tick: 0})
			JSON.stringify(view, (_, v) => { if (Object(v) === v) state += [Object.isExtensible(v), seen.has(v), v instanceof Object]; return v })
			first ??= state; console.log(first === state);`
		if got := logged(t, playBody(t, fastVM(), "const seen = new WeakSet; let first", describe+change, 3)); got != "true" {
			t.Errorf("%s shows in a later view", change)
		}
	}
}

func TestAThrowIsDescribedAndPlaced(t *testing.T) {
	for body, want := range map[string]string{
		"  view.ball.owner.side":                           "TypeError: cannot read property 'side' of null at 3:18",
		"  view.tick + missing":                            "ReferenceError: 'missing' is not defined at 3:15",
		"let a = 1n\n\n  view.x = a * 2\nview.y = 1":       "TypeError: cannot convert bigint to number at 5:14",
		"  throw 'oops'":                                   "oops at 3:3",
		"[1].map(() => {\n  throw {code: 7} })":            "{ code: 7 } at 4:3",
		"class Bad extends Error {}\n  throw new Bad('x')": "Bad: x at 4:3",
		"  throw {get message() { for (;;); }}":            "{ message: [Getter] } at 3:3",
		"return {get orders() {\n  null.x }}":              "TypeError: cannot read property 'x' of null at 4:7",
	} {
		f := playBody(t, fastVM(), "", body, 1).Failure
		if f == nil || f.Cause != Threw || len(f.Places) == 0 {
			t.Errorf("%s: got %+v", body, f)
		} else if got := fmt.Sprintf("%s at %d:%d", f.Thrown, f.Places[0].Line, f.Places[0].Column); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestRepliesAreCopiedWithoutJudgement(t *testing.T) {
	for body, want := range map[string]string{
		"return 5":                     "{0 0 []}",
		"return {orders: {length: 1}}": "{0 0 []}",
		"return [null]":                "{2 1 [{NaN false {false 0 0} {false 0 0} false}]}",
		"return new Proxy([], {})":     "{2 0 []}",
		"return {orders: [{player: '4', move: 1, kick: Object.create({x: 1, get y() { return 2.5 }, power: '9'})}]}": "{1 1 [{4 true {true NaN NaN} {true 1 2.5 {NaN true}} false}]}",
	} {
		const absent = " {0 false}"
		if got := strings.ReplaceAll(fmt.Sprint(playBody(t, fastVM(), "", body, 1).Reply), absent, ""); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
	if reply := playBody(t, fastVM(), "", "return Array(4e9)", 1).Reply; len(reply.Entries) != game.MaxEntries || reply.Length <= game.MaxEntries {
		t.Errorf("read %d of %d entries", len(reply.Entries), reply.Length)
	}
}

func TestOnlyAPlainFunctionCanDecide(t *testing.T) {
	for code, want := range map[string]Cause{
		"5": NoDecide, "(async () => {})": AsyncDecide, "(function* () {})": GeneratorDecide,
		"null.x": Threw, "for (;;);": OutOfOps,
	} {
		if f := fastVM().Load(code, 1).Failure; f == nil || f.Cause != want {
			t.Errorf("%s: got %+v, want cause %d", code, f, want)
		}
	}
}
