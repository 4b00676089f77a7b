package sandbox

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/testenv"
)

const (
	// stall is stuck inside one built-in, so only the end of its process stops it.
	stall = "let a = []; for (let i = 0; i < 60; i++) a = [a, a]; a.flat(99)"
	// crawl does far more work than its ops pay for, but can be interrupted.
	crawl = "const a = 'a'.repeat(2e6), b = 'a'.repeat(2e6); for (;;) a === b"
)

// A change to any of these needs a new rules version and a new match.Engine.
func TestOrdinaryBotsPlayWholeMatchesInTheReleasedOps(t *testing.T) {
	pool := newPool(t, Options{})
	for name, want := range map[string]struct {
		score     game.Score
		ops, peak int64
	}{
		"chase":                     {game.Score{Home: 5, Away: 4}, 32055, 38},
		"numbers":                   {game.Score{Home: 7}, 431359, 498},
		"tactician":                 {game.Score{Away: 6}, 1226303, 5425},
		"styles/chinese_zone":       {game.Score{Away: 3}, 211362, 722},
		"styles/es2022_press":       {game.Score{Away: 4}, 365857, 1444},
		"styles/generator_playbook": {game.Score{Home: 1, Away: 5}, 121541, 2373},
		"styles/vec_wings":          {game.Score{Away: 5}, 16858609, 32151},
	} {
		report := play(t, pool, against(t, testenv.Bot(t, name)))
		if bot := report.Bots[game.Away]; bot.Forfeit != nil || report.Score != want.score || bot.Ops != want.ops || bot.PeakOps != want.peak || bot.CPU <= 0 {
			t.Errorf("%s: %v, %+v", name, report.Score, bot)
		}
	}
}

func TestAMatchIsTheSameInAChildAsInThisProcess(t *testing.T) {
	spec := match.Spec{Seed: "种子\xff", Sources: [2]string{testenv.Bot(t, "passer"), testenv.Bot(t, "sniper")}}
	sameMatch(t, play(t, newPool(t, Options{}), spec), match.NewRunner().Play(spec, match.Attempt{Slowdown: 100}))
}

func TestEveryRunawayForfeitsAndHarmsNothingElse(t *testing.T) {
	// Which of the CPU and op limits comes first depends on the machine for work that ops underprice.
	slow := []game.Reason{game.Timeout, game.Ops}
	reasons := map[string][]game.Reason{
		"bigframe": {game.Stack}, "eval_deep": {game.Stack}, "recursion": {game.Stack}, "recursion_catch": {game.Stack},
		"regex_deep": {game.Stack}, "stack_catch": {game.Stack},
		"hoard": {game.Memory}, "oom_catch": {game.Memory}, "repeat29": {game.Memory},
		"double": {game.Exception}, "repeat30": {game.Exception},
		"throw_tostring": {game.Exception}, "toplevel": {game.Exception},
		"bigint_pow": {game.Exception, game.Timeout},
		"flat":       {game.Timeout}, "late_stall": {game.Timeout},
		"str_eq": {game.Timeout}, "protochain": {game.Timeout},
		"bigint_div": slow, "bigint_mul": slow, "regex_short": slow, "spread": slow,
	}
	pool, ordinary := newPool(t, Options{}), against(t, testenv.Bot(t, "passer"))
	before := play(t, pool, ordinary)
	files, err := os.ReadDir("testdata/runaway")
	if err != nil || len(files) < 30 {
		t.Fatal(len(files), err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".js")
		t.Run(name, func(t *testing.T) {
			want := reasons[name]
			if want == nil {
				want = []game.Reason{game.Ops}
			}
			report := play(t, pool, against(t, runaway(t, name)))
			forfeit := report.Bots[game.Away].Forfeit
			if forfeit == nil || !slices.Contains(want, forfeit.Reason) {
				t.Fatalf("got %+v, want one of %v", forfeit, want)
			}
			if report.Winner != game.Home || report.Bots[game.Home].Forfeit != nil ||
				report.Score.Home == 0 || len(report.Frames) != game.Ticks {
				t.Errorf("the match did not play on: %v, %+v", report.Score, report.Bots[game.Home])
			}
			sameMatch(t, play(t, pool, ordinary), before)
		})
	}
}

func TestATimeoutIsPlacedChargedAndPlayedAgainIdentically(t *testing.T) {
	pool := newPool(t, Options{})
	for _, work := range []string{stall, crawl} {
		spec := against(t, deciding("console.log(view.tick); if (view.tick === 417) {\n"+work+"}"))
		first := play(t, pool, spec)
		bot := first.Bots[game.Away]
		if f := bot.Forfeit; f == nil || f.Reason != game.Timeout || f.Tick != 417 || f.Line != 3 || f.View.Tick != 417 || bot.CPU < match.TickCPU {
			t.Fatalf("%s: got %+v after %v", work, f, bot.CPU)
		}
		spec.Timeouts = &[2]*match.Forfeit{game.Away: bot.Forfeit}
		sameMatch(t, play(t, pool, spec), first)
	}
}

func TestBothSidesCanTimeOut(t *testing.T) {
	at := func(tick, work string) string { return deciding("if (view.tick === " + tick + ") {" + work + "}") }
	pool := newPool(t, Options{})
	for sources, want := range map[[2]string]game.Side{
		{at("5", stall), at("5", stall)}: game.Nobody,
		{at("9", stall), at("5", crawl)}: game.Home,
	} {
		report := play(t, pool, match.Spec{Sources: sources})
		if report.Winner != want || report.Bots[0].Forfeit == nil || report.Bots[1].Forfeit == nil {
			t.Errorf("got %+v", report.Events)
		}
	}
}

func TestCodeThatCannotPlayIsDiagnosedAlikeByCheckAndPlay(t *testing.T) {
	pool := newPool(t, Options{})
	for source, want := range map[string]struct {
		code string
		line int
	}{
		"function decide( {":      {"syntax_error", 1},
		deciding("") + "\nnull.x": {"load_exception", 5},
		"type N = number\nconst n: N = missing\n" + deciding(""): {"load_exception", 2},
		deciding("") + "\nwhile (true) {}":                       {"load_ops", 5},
		deciding("") + "\n" + stall:                              {"load_timeout", 5},
		"var decide = 5":                                         {"no_decide", 0},
		"const f = async () => {}\nconst decide = f":             {"async_decide", 1},
		"let n: number;" + strings.Repeat("a?(b):c=>", 40) + "1": {"too_complex", 0},
		strings.Repeat(" ", 100*script.MaxBytes):                 {"too_large", 0},
	} {
		checked, err := pool.Check(t.Context(), "tenant", source)
		if err != nil || len(checked.Diagnostics) == 0 {
			t.Fatalf("%.50s: %v, %v", source, checked, err)
		}
		d := checked.Diagnostics[0]
		if d.Severity != script.Error || d.Code != want.code || d.Line != want.line {
			t.Errorf("%.50s: got %+v, want %+v", source, d, want)
		}
		bot := play(t, pool, against(t, source)).Bots[game.Away]
		if len(bot.Diagnostics) == 0 || bot.Diagnostics[0].Message.In(locale.Chinese) != d.Message.In(locale.Chinese) ||
			bot.Forfeit.Tick != 0 || bot.Forfeit.Line != d.Line || bot.Forfeit.View != nil {
			t.Errorf("%.50s: the match has %+v and %+v", source, bot.Diagnostics, bot.Forfeit)
		}
	}
}

func TestCheckDoesNotCallDecide(t *testing.T) {
	checked, err := newPool(t, Options{}).Check(t.Context(), "tenant", deciding("for (;;);"))
	if err != nil || len(checked.Diagnostics) > 0 || checked.CPU <= 0 {
		t.Errorf("got %+v, %v", checked, err)
	}
}

func TestABotThatCrashesItsProcessForfeits(t *testing.T) {
	pool := newPool(t, Options{Program: inRole(t, thisBinary(t), "crashing")})
	report := play(t, pool, against(t, testenv.Bot(t, "sniper")))
	if f := report.Bots[game.Away].Forfeit; f == nil || f.Tick != 7 || f.Reason != game.Memory || report.Winner != game.Home {
		t.Errorf("got %+v", f)
	}
}

func TestAnUnsoundReportIsAnError(t *testing.T) {
	pool := newPool(t, Options{Program: inRole(t, thisBinary(t), "lying")})
	if _, err := pool.Play(t.Context(), "tenant", against(t, deciding(""))); err == nil || !strings.Contains(err.Error(), "no sense") {
		t.Errorf("got %v", err)
	}
}

func TestAProfileWhoseCallersLoopIsUnsound(t *testing.T) {
	for caller, want := range map[int]bool{match.NoCaller: true, 0: true, 1: false, -2: false} {
		p := &match.Profile{Sites: []match.Site{{Caller: match.NoCaller}, {Caller: caller}}}
		if soundProfile(&job{Profile: new(game.Home)}, p) != want || soundProfile(&job{}, p) {
			t.Errorf("caller %d: want %t", caller, want)
		}
	}
}

// marathon keeps within every limit, and takes several seconds over a match.
var marathon = deciding("const a = 'a'.repeat(1e6), b = 'a'.repeat(1e6); for (let i = 0; i < 100; i++) view.same = a === b")

func TestCancellingOrClosingEndsAMatch(t *testing.T) {
	pool := newPool(t, Options{Spares: 1})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := pool.Play(ctx, "tenant", against(t, marathon)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("cancelling gave %v", err)
	}
	time.AfterFunc(50*time.Millisecond, pool.Close)
	for range 2 {
		if _, err := pool.Play(t.Context(), "tenant", against(t, marathon)); !errors.Is(err, ErrClosed) {
			t.Errorf("closing gave %v", err)
		}
	}
}

func TestAUsedChildServesOnlyItsTenant(t *testing.T) {
	pool := newPool(t, Options{Spares: 1})
	servedBy := func(tenant string) *process {
		if _, err := pool.Check(t.Context(), tenant, deciding("")); err != nil {
			t.Fatal(err)
		}
		pool.mu.Lock()
		defer pool.mu.Unlock()
		if len(pool.idle) > pool.maxIdle {
			t.Errorf("%d children are idle", len(pool.idle))
		}
		return pool.idle[len(pool.idle)-1]
	}
	first := servedBy("first")
	if servedBy("second") == first || servedBy("first") != first {
		t.Error("children did not follow their tenants")
	}
	for i := range pool.maxIdle {
		servedBy(strings.Repeat("x", i))
	}
	if servedBy("first") == first {
		t.Error("the oldest idle child was kept")
	}
}

func TestAChildThatGrewIsNotKept(t *testing.T) {
	pool, hungry := newPool(t, Options{}), "const table = new Float64Array(1.9e6);"+deciding("")
	if play(t, pool, match.Spec{Sources: [2]string{hungry, hungry}}); len(pool.idle) > 0 {
		t.Error("it was kept")
	}
}

func TestConcurrentMatchesAreEachTheSame(t *testing.T) {
	pool, spec := newPool(t, Options{Spares: 2}), against(t, testenv.Bot(t, "numbers"))
	want := play(t, pool, spec)
	for range 6 {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			sameMatch(t, play(t, pool, spec), want)
		})
	}
}

func TestTheLargestTraceFitsInAMessage(t *testing.T) {
	spec := against(t, deciding(`for (let i = 0; i < 4; i++) console.log('\0'.repeat(2000)); for (let i = 0; i < 5; i++) arena.draw.line(0, 0, 0, 0)`))
	spec.Trace = &match.TraceRequest{Side: game.Away, To: 899, Views: true}
	trace := play(t, newPool(t, Options{}), spec).Trace
	if len(trace) != game.Ticks || trace[0].Trimmed || trace[0].Drawings[0].X2 == nil ||
		!trace[899].Trimmed || trace[899].Ops == 0 {
		t.Errorf("got %d ticks", len(trace))
	}
}

func FuzzAChildsAnswerIsVettedWithoutPanicking(f *testing.F) {
	f.Add(`{"Report":{"Events":[{"type":"end","tick":900}]}}`)
	f.Add(`{"Stall":{"Tick":3,"Timeouts":[null,{"reason":"timeout"}]}}`)
	f.Fuzz(func(t *testing.T, body string) {
		var m message
		header := string([]byte{byte(len(body)), byte(len(body) >> 8), 0, 0})
		if receive(strings.NewReader(header+body), maxMessage, &m) == nil && vet(&job{}, &m) == nil &&
			m.Stall == nil && len(m.Report.Frames) != game.Ticks {
			t.Error("a report without its frames passed")
		}
	})
}
