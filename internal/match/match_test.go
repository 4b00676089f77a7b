package match

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
)

var runner = sync.OnceValue(NewRunner)

func deciding(body string) string {
	return "function decide(view) {\n" + body + "\nreturn { orders: [] }\n}"
}

// patient leaves room for a slow or instrumented test process.
var patient = Attempt{Slowdown: 100}

func playHome(source string) BotReport {
	return runner().Play(Spec{Seed: "aa", Sources: [2]string{source, deciding("")}}, patient).Bots[game.Home]
}

func TestTheFirstViewHasTheGuidesShape(t *testing.T) {
	logs := playHome(deciding("if (!view.tick) console.log(JSON.stringify(view, (key, v) => key === 'players' ? [v[0], v.length] : v))")).Logs
	const want = `{"tick":0,"ticksTotal":900,"dt":0.1,"side":"home","score":{"me":0,"opp":0},` +
		`"field":{"length":60,"width":40,"goalY":[16,24]},"rules":{"league":"wood","squad":5},` +
		`"me":{"players":[{"pos":{"x":3,"y":20},"vel":{"x":0,"y":0}},5]},"opp":{"players":[{"pos":{"x":57,"y":20},"vel":{"x":0,"y":0}},5]},` +
		`"ball":{"pos":{"x":30,"y":20},"vel":{"x":0,"y":0},"owner":null}}`
	if len(logs) != 1 || logs[0].Text != want {
		t.Errorf("got %v", logs)
	}
}

func TestAForfeitSaysWhyWhenAndWhereInBothLanguages(t *testing.T) {
	for body, want := range map[string]struct {
		reason  game.Reason
		english string
		column  int
	}{
		"const 球 = view.ball.owner; 球.side": {
			game.Exception, "TypeError: cannot read property 'side' of null", 29,
		},
		"const n: number = 2 ** 3; throw `at ${n}`":      {game.Exception, "Uncaught at 8", 27},
		"setTimeout(() => {}, 1)":                        {game.Exception, "has no setTimeout", 1},
		"  while (true) {}":                              {game.Ops, "200,000 ops in one tick.", 3},
		"for (const t = Date.now(); Date.now() <= t; );": {game.Ops, "while watching Date", 0},
		"view.x = new Float64Array(3e6)":                 {game.Memory, "16 MB", 26},
		"decide(view)":                                   {game.Stack, "1,000 deep", 7},
	} {
		bot := playHome(deciding("if (view.tick === 12) { console.log('last words')\n" + body + "}"))
		f := bot.Forfeit
		if f == nil || f.Reason != want.reason || f.Tick != 12 || f.Line != 3 ||
			want.column != 0 && f.Column != want.column || f.View.Tick != 12 {
			t.Errorf("%s: got %+v", body, f)
			continue
		}
		if english, chinese := f.Message.In(locale.English), f.Message.In(locale.Chinese); !strings.Contains(english, want.english) || chinese == english {
			t.Errorf("%s: got %q and %q", body, english, chinese)
		}
		if len(bot.Logs) == 0 || bot.Logs[0] != (Log{12, "log", "last words"}) || bot.Diagnostics != nil {
			t.Errorf("%s: got %+v", body, bot)
		}
	}
}

func codes(bot BotReport) (all []string) {
	for _, warning := range bot.Warnings {
		all = append(all, warning.Code)
	}
	return all
}

func TestABotIsWarnedBeforeItsMatchOpsRunOut(t *testing.T) {
	bot := playHome(deciding("for (let i = 0; i < 20000; i++);"))
	if f := bot.Forfeit; f == nil || f.Tick != 749 || f.Message.ID != "bot.match_ops" || bot.Ops != MatchOps {
		t.Errorf("got %+v after %d ops", f, bot.Ops)
	}
	if len(bot.Warnings) != 1 || bot.Warnings[0].FirstTick != paceFrom ||
		!strings.Contains(bot.Warnings[0].Message.In(locale.English), "tick 749") {
		t.Errorf("got %+v", bot.Warnings)
	}
}

func TestTroubleThatCostsNoMatchIsWarnedOf(t *testing.T) {
	for source, want := range map[string][]string{
		deciding(""):                                                             nil,
		"```js\n" + deciding("") + "\n```":                                       {"markdown_fence"},
		deciding("return Promise.resolve({orders: []})"):                         {"promise", "no_orders"},
		deciding("return Array(40).fill({player: 0, move: {x: 1, y: 1}})"):       {"bare_array", "too_many", "duplicate"},
		deciding("if (!view.tick) for (let i = 0; i < 99; i++) console.log(i)"):  {"logs_dropped"},
		deciding("for (let i = 0; i < 102; i++) arena.draw.circle(1 / i, 0, 1)"): {"drawings_dropped", "bad_drawing"},
		deciding("if (view.tick === 99) for (let i = 0; i < 9e4; i++);"):         {"ops_near_tick_limit"},
		deciding("for (let i = 0; i < 14000; i++);"):                             {"ops_near_match_limit"},
		deciding("if (view.tick === 99) while (arena.opsLeft().tick > 9);"):      nil,
	} {
		bot := playHome(source)
		if !slices.Equal(codes(bot), want) || bot.Forfeit != nil {
			t.Errorf("%s: got %v and %+v, want %v", source, codes(bot), bot.Forfeit, want)
		}
		for _, warning := range bot.Warnings {
			if text := warning.Message.In(locale.Chinese); text == warning.Message.ID || strings.Contains(text, "no value") {
				t.Errorf("%s reads %q", warning.Code, text)
			}
		}
	}
}

func TestTheReportKeepsTheLastLogs(t *testing.T) {
	if logs := playHome(deciding("console.info('tick %d', view.tick)")).Logs; len(logs) != keptLogLines || logs[len(logs)-1] != (Log{899, "info", "tick 899"}) {
		t.Errorf("got %v", logs)
	}
	if logs := playHome(deciding("console.log('x'.repeat(1000))")).Logs; len(logs) != keptLogBytes/1000 {
		t.Errorf("got %d long lines", len(logs))
	}
}

func TestMathRandomFollowsTheSeedAndTheFirstTeam(t *testing.T) {
	source := "console.log(Math.random());" + deciding("")
	draws := func(seed string) [2]string {
		bots := runner().Play(Spec{Seed: seed, Sources: [2]string{source, source}}, patient).Bots
		return [2]string{bots[0].Logs[0].Text, bots[1].Logs[0].Text}
	}
	if first, again, other := draws("aa"), draws("aa"), draws("ab"); first != again || first[0] == first[1] || slices.Contains(other[:], first[0]) {
		t.Errorf("got %v, %v and %v", first, again, other)
	}
}

func TestATraceShowsWhatTheBotDidAndChangesNothing(t *testing.T) {
	source := "console.log('loaded');" + deciding(`console.log(view.side, view.tick); arena.draw.text(view.me.players[0].pos.x, 0, view.score)
		if (view.tick === 500) throw 1
		return { orders: [{ player: 0, move: { x: 9, y: 2e6 } }] }`)
	spec := Spec{Seed: "aa", Sources: [2]string{deciding(""), source}}
	plain := runner().Play(spec, patient)
	spec.Trace = &TraceRequest{Side: game.Away, To: 899, Views: true}
	traced := runner().Play(spec, patient)
	plain.Bots[0].CPU, plain.Bots[1].CPU = traced.Bots[0].CPU, traced.Bots[1].CPU
	if !reflect.DeepEqual(plain.Result, traced.Result) ||
		!reflect.DeepEqual(plain.Bots, traced.Bots) || plain.Trace != nil {
		t.Error("tracing changed the match")
	}

	var ops int64
	for _, tick := range traced.Trace {
		ops += tick.Ops
	}
	if len(traced.Trace) != 501 || ops != traced.Bots[game.Away].Ops {
		t.Fatalf("got %d ticks and %d ops", len(traced.Trace), ops)
	}
	first := traced.Trace[0]
	drawn, _ := json.Marshal(first.Drawings)
	if first.View.Side != game.Away || first.Orders[0] != (game.Order{Action: game.Move, Target: game.Vec{X: 9, Y: 1e6}}) ||
		!slices.Equal(first.Logs, []Log{{0, "log", "loaded"}, {0, "log", "away 0"}}) ||
		string(drawn) != `[{"shape":"text","x":3,"y":0,"text":"{ me: 0, opp: 0 }"}]` {
		t.Errorf("got %+v", first)
	}

	spec.Trace = &TraceRequest{Side: game.Away, From: 10, To: 12}
	if part := runner().Play(spec, patient).Trace; len(part) != 3 || part[0].Tick != 10 || part[0].View != nil {
		t.Errorf("got %+v", part)
	}
}

func TestASideThatHasSpentTheMatchsCPUForfeits(t *testing.T) {
	r := runner()
	report := r.Play(Spec{Sources: [2]string{deciding(""), deciding("")}}, Attempt{OnCall: func(call Call) {
		if call == (Call{Side: game.Away, Phase: Deciding, Tick: 300}) {
			r.timer.mu.Lock()
			defer r.timer.mu.Unlock()
			r.timer.cpu[game.Away] += MatchCPU
		}
	}})
	if f := report.Bots[game.Away].Forfeit; f == nil || f.Tick != 300 || f.Reason != game.Timeout || f.Message.ID != "bot.match_timeout" || report.Winner != game.Home {
		t.Errorf("got %+v", f)
	}
}
