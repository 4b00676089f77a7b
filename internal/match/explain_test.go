package match

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/script"
)

func TestAForfeitCarriesItsCallStack(t *testing.T) {
	for _, fault := range []string{"null.x", "for (;;);", "throw 1"} {
		f := playHome("const inner = () => {\n" + fault + "\n}\nclass A { outer() { [1].forEach(() => { inner() }) } }\n" + deciding("new A().outer()")).Forfeit
		var got []string
		for _, frame := range f.Stack {
			got = append(got, fmt.Sprint(frame.Function, ":", frame.Line))
		}
		if strings.Join(got, " ") != "inner:2 (anonymous):4 outer:4 decide:6" {
			t.Errorf("%s: %v", fault, got)
		}
	}
	if f := playHome("\nnull.x\n" + deciding("")).Forfeit; !reflect.DeepEqual(f.Stack, []Frame{{"(top level)", script.Place{Line: 2, Column: f.Column}}}) {
		t.Errorf("got %+v", f)
	}
}

func TestAForfeitNamesWhatTheEngineLeavesOut(t *testing.T) {
	const frozen = "const cells = Object.freeze(Array.from({ length: 2400 }, (_, i) => i));"
	for body, want := range map[string]string{
		"return view.ball.distanceTo(view.me)":                      "TypeError: view.ball.distanceTo is not a function",
		"if (view) view.me.players[0]?.pos\n  .near(1)":             "TypeError: view.me.players[0]?.pos.near is not a function",
		"const n: number = 2 ** 3; return (view.me).x?.(n) ?? n(1)": "TypeError: n is not a function",
		"view.me.players.slice(1).best()":                           "TypeError: view.me.players.slice(...).best is not a function",
		"view.me.players.map(7)":                                    "TypeError: not a function",
		"return view.tick || view.me.x(view.a?.())\nview.b()":       "TypeError: view.me.x is not a function",
		"[view].map((v) => v.go(1))":                                "TypeError: v.go is not a function",
		"using a = {}":                                              "no Symbol.dispose",
		frozen + "for (let k = 0; k < 700; k++) cells.includes(0)":  "one tick, mostly in includes or indexOf on a frozen",
		frozen + "for (let k = 0; k < 600; k++) cells.indexOf(0)":   "the match, mostly in includes or indexOf on a frozen",
	} {
		if f := playHome(deciding(body)).Forfeit; f == nil || !strings.Contains(f.Message.In(locale.English), want) {
			t.Errorf("%s: got %+v", body, f)
		}
	}
}

func TestTheManualIsRightAboutSortingAndFrozenArrays(t *testing.T) {
	logs := playHome(`const cost = (work) => { const before = arena.opsLeft().tick; work(); return before - arena.opsLeft().tick }
		const plain = Array(800).fill(0), frozen = Object.freeze(Array(800).fill(0))
		const extra = (work) => cost(() => work(frozen)) - cost(() => work(plain))
		console.log([5, 3, 9, 1].sort((a, b) => a > b).join(), extra((a) => a.includes(0)), extra((a) => a.forEach(() => {})))
		` + deciding("")).Logs
	if want := "1,3,5,9 100 100"; logs[0].Text != want {
		t.Errorf("got %s, want %s", logs[0].Text, want)
	}
}

func TestAThrowThatAPromiseSwallowsIsWarnedOf(t *testing.T) {
	const helper = "async function plan(view) {\n  return view.nope.x }\n"
	for body, line := range map[string]int{
		"plan(view)": 2, "plan(view).then(() => {})": 2, "Promise.resolve().then(() => null.x)": 4,
		"Promise.reject('TypeError')":                   4,
		"plan(view); Promise.reject(1).catch(() => {})": 2,
		"plan(view).catch(() => {})":                    0, "(async () => { try { await plan(view) } catch {} })()": 0,
	} {
		bot := playHome(helper + deciding(body))
		if bot.Forfeit != nil || len(bot.Warnings) != min(line, 1) {
			t.Errorf("%s: got %+v", body, bot)
		} else if line > 0 {
			if w := bot.Warnings[0]; w.Code != "unhandled_rejection" || w.Line != line || w.Count != 900 || !strings.Contains(w.Message.In(locale.Chinese), "TypeError") {
				t.Errorf("%s: got %+v", body, w)
			}
		}
	}
}

func TestABotThatKeptWithinItsOpsIsNotToldThatItRunsOut(t *testing.T) {
	for _, condition := range []string{"arena.opsLeft().match > 27e6", "view.tick < 60"} {
		if bot := playHome(deciding("if (" + condition + ") for (let i = 0; i < 27000; i++);")); len(bot.Warnings) > 0 || bot.Ops < 3e6 {
			t.Errorf("%s: got %+v", condition, bot)
		}
	}
}

func TestACoarseClockStillCountsShortLaps(t *testing.T) {
	const step, work = 15625 * time.Microsecond, 2 * time.Millisecond
	for _, wall := range []time.Duration{work, 20 * work} { // on a free core, and on a busy one
		var counted, spent, before time.Duration
		for range 900 {
			var lap time.Duration
			spent += work
			lap, before = cpuInLap(wall, before, spent/step*step, step)
			counted += lap
		}
		if counted < spent-step || counted > spent+step {
			t.Errorf("counted %v of %v", counted, spent)
		}
	}
}
