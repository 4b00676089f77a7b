package match

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/football-code-arena/arena/game"
)

// profiled returns a bot's ops by line, having checked that profiling changed nothing and lost no op.
func profiled(t *testing.T, source string) map[int]int64 {
	t.Helper()
	spec := Spec{Seed: "aa", Sources: [2]string{source, deciding("")}, Trace: &TraceRequest{To: 899}}
	plain := runner().Play(spec, patient)
	runner().vms[game.Home].Profile(true)
	counted, bots := runner().play(spec, patient)
	sites := bots[game.Home].userSites(bots[game.Home].vm.Sites())
	runner().vms[game.Home].Profile(false)

	counted.Bots[0].CPU, counted.Bots[1].CPU = plain.Bots[0].CPU, plain.Bots[1].CPU
	if !reflect.DeepEqual(counted, plain) {
		t.Errorf("profiling changed %+v to %+v in\n%.300s", plain.Bots[0], counted.Bots[0], source)
	}
	var ops, peak int64
	lines := map[int]int64{}
	for _, site := range sites {
		ops, peak = ops+site.Ops, peak+site.PeakOps
		lines[site.Line.Line] += site.Ops
	}
	if ops != plain.Bots[0].Ops || peak != plain.Bots[0].PeakOps || lines[0] != 0 {
		t.Errorf("the parts are %d and %d, of %d and %d, in\n%.300s", ops, peak,
			plain.Bots[0].Ops, plain.Bots[0].PeakOps, source)
	}
	return lines
}

func TestProfilingChangesNothingAndAccountsForEveryOp(t *testing.T) {
	paths, _ := filepath.Glob("testdata/wood/*.js")
	for _, path := range append(paths, "../bots/wood-3.js") {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		profiled(t, string(source))
	}
	for _, body := range []string{
		"while (true) {}",
		"decide(view)",
		"for (const kept = [];;) kept.push('x'.repeat(900).split(''))",
		"(globalThis.kept ??= []).push(...Array.from({ length: 9000 }, () => ({ a: [], b: {} })))",
		"function* g() { for (;;) try { yield 1 } finally { Math.abs(1) } } for (const n of g());",
		"const again = () => Promise.resolve().then(again); again()",
		"/(a+)+b/.test('a'.repeat(40))",
		"const f = (n) => n && f(n - 1) + f(n - 1); f(30)",
		"eval('for (let i = 0; i < 9; i++);'); console.log(arena.opsLeft(), performance.now(), new Error().stack)",
	} {
		profiled(t, deciding("if (view.tick > 880) {"+body+"}"))
	}
	profiled(t, "for (;;);"+deciding(""))
}

func TestOpsArePutDownToTheLineThatSpentThem(t *testing.T) {
	lines := profiled(t, `function decide(view) {
		let n = 0
		while (n < 10) {
			n += Math.abs(1)
		}
		for (const p of view.me.players) {
			n += helper(p)
		}
		big.join()
		return { orders: [] }
	}
	function helper(p) {
		return p.pos.x > -1 && Math.hypot(1, 2)
	}
	const big = Array(80).fill('')`)
	for line, want := range map[int]int64{1: 1, 3: 21, 4: 10, 6: 8, 7: 5, 9: 13, 13: 10} {
		if lines[line]/900 != want {
			t.Errorf("line %d has %d ops a tick, want %d", line, lines[line]/900, want)
		}
	}
}

func TestCodeThatTheEngineRunsItselfHasItsOpsOnTheSameLines(t *testing.T) {
	const work = `function work() {
		let n = Math.abs(0)
		for (let i = 0; i < 20; i++) {
			if (i % 4 === 0) n += Math.abs(1)
			else n -= i > 9 ? 1 : 2
			while (n > 0.5)
				n -= 0.25
		}
		for (const x of [1, 'a', null])
			n = x && n
	}
	`
	want := profiled(t, work+deciding("work()"))
	for _, call := range []string{
		"(function* () { work() })().next()", "({ get x() { work() } }).x", "Array.from([1], () => work())",
		"try { throw 1 } catch { work() }", "try {} finally { work() }", "Promise.resolve().then(work)",
	} {
		got := profiled(t, work+deciding(call))
		for line := 1; line <= 11; line++ {
			if got[line] != want[line] {
				t.Errorf("%s: line %d has %d ops, want %d", call, line, got[line], want[line])
			}
		}
	}
	lines := profiled(t, "function* g() { for (;;) {\nyield Math.abs(1)\nfor (let i = 0; i < 50; i++);\n} }\nconst steps = g()\n"+deciding("steps.next()"))
	if lines[3] < 899*101 {
		t.Errorf("a generator's ops are on %v", lines)
	}
}
