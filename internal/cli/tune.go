package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/tune"
)

const maxTuneMatches = 10_000_000

type tuneCommand struct {
	Bot     string   `arg:"" help:"A BOT with numbers marked as in: const RANGE = 26; // tune 5..30"`
	Vs      []string `required:"" sep:"none" placeholder:"BOT" help:"An opponent. Can be repeated."`
	Out     string   `required:"" placeholder:"FILE" help:"Where to write the tuned bot. Name the bot's own file to change its files in place."`
	Matches int      `default:"2000" placeholder:"N" help:"Matches for the search (default: ${default})."`
	Pairs   int      `default:"100" placeholder:"N" help:"Pairs against each opponent in the final comparison (default: ${default})."`
	Seed    *string  `placeholder:"S" help:"The same seed gives the same answer. Random by default."`
	Workers int      `default:"${cores}" placeholder:"N" help:"Matches at once (default: one for each core)."`
	leagueFlag
	jsonFlag
}

// tuning is the result of tune.
type tuning struct {
	Parameters []tunedNumber `json:"parameters"`
	// Comparison is of the values that were tried, as A, with the original. It is nil after an interruption.
	Comparison  *apitypes.Comparison `json:"comparison"`
	Improved    bool                 `json:"improved"`
	Interrupted bool                 `json:"interrupted"`
	Seed        string               `json:"seed"`
}

type tunedNumber struct {
	Name string  `json:"name"`
	File string  `json:"file"`
	Line int     `json:"line"`
	From float64 `json:"from"`
	// To is what was written: the search's value, or From if that proved no better.
	To    float64 `json:"to"`
	Tried float64 `json:"tried"`
}

func (c tuneCommand) Run(ctx context.Context, t *terminal) error {
	bench, err := c.prepare(ctx, t)
	if err != nil {
		return err
	}
	defer bench.pool.Close()
	plan := compare.Plan{League: bench.league.Name, Pairs: c.Pairs, Opponents: len(c.Vs)}
	if plan.Seed, err = lab.ChooseSeed(c.Seed); err != nil {
		return err
	}
	bench.progress = newTuneProgress(t, c.Matches+plan.Matches())
	original := apitypes.List(bench.numbers, func(n script.Number) float64 { return n.Value })
	search := tune.Search{
		Numbers: bench.numbers, Opponents: len(c.Vs), Matches: c.Matches, Seed: plan.Seed, Play: bench.play,
	}
	tried, err := search.Run(ctx)

	done := tuning{Seed: plan.Seed}
	if err == nil {
		var result compare.Result
		if result, err = bench.compare(ctx, plan, tried, original); err == nil {
			lineUp := apitypes.List(slices.Concat([]localBot{bench.bot, bench.bot}, bench.field),
				func(b localBot) archive.Bot { return b.Bot })
			done.Comparison, done.Improved = new(t.Comparison(result, lineUp)), result.Verdict == rating.Better
		}
	}
	bench.progress.end()
	if done.Interrupted = err != nil; done.Interrupted && ctx.Err() == nil {
		return err
	}
	kept := original
	if done.Improved || done.Interrupted {
		kept = tried
	}
	for i, n := range bench.numbers {
		done.Parameters = append(done.Parameters, tunedNumber{n.Name, n.File, n.Line, n.Value, kept[i], tried[i]})
	}
	if err := c.write(bench.bot, bench.bot.files().Edits(bench.numbers, kept)); err != nil {
		t.onStderr().describeNumbers(bench.bot, done.Parameters) // so that the search is not lost
		return err
	}
	return t.result(c.jsonFlag, done, func() { c.describe(t, bench.bot, done) })
}

// prepare finds all that would spoil a search before it has cost anything.
func (c tuneCommand) prepare(ctx context.Context, t *terminal) (*testBench, error) {
	err := cmp.Or(inRange("--matches", c.Matches, 1, maxTuneMatches), inRange("--pairs", c.Pairs, 1, maxLocalPairs),
		inRange("--workers", c.Workers, 1, maxWorkers))
	if err != nil {
		return nil, err
	}
	loaded, err := t.loadBots(ctx, append([]string{c.Bot}, c.Vs...)...)
	if err != nil {
		return nil, err
	}
	bench := &testBench{bot: loaded[0], field: loaded[1:], workers: c.Workers}
	if bench.league, err = c.rules(loaded...); err != nil {
		return nil, err
	}
	if bench.numbers, err = bench.bot.numbers(); err != nil {
		return nil, err
	}
	bench.numbers = slices.DeleteFunc(bench.numbers, func(n script.Number) bool { return !n.Marked })
	if len(bench.numbers) == 0 {
		return nil, problem.New(problem.BadRequest, "tools.no_marks", "bot", c.Bot)
	}
	if !sameFile(c.Out, c.Bot) && slices.ContainsFunc(loaded, func(b localBot) bool { return b.holds(c.Out) }) {
		return nil, problem.New(problem.Conflict, "tools.out_is_input", "file", c.Out)
	}
	if err := canWrite(c.Out); err != nil {
		return nil, err
	}
	if bench.pool, err = t.localPool(); err != nil {
		return nil, err
	}
	for _, bot := range loaded {
		checked, err := bench.pool.Check(ctx, localTenant, bot.source)
		if err == nil && script.HasError(checked.Diagnostics) {
			err = &unfitBot{bot: bot, found: checked.Diagnostics}
		}
		if err != nil {
			bench.pool.Close()
			return nil, err
		}
	}
	return bench, nil
}

// canWrite tries a path, and leaves it as it was.
func canWrite(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		return file.Close()
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := writeNew(path, ""); err != nil {
		return err
	}
	return os.Remove(path)
}

// write changes the bot's own files if --out is the bot, and otherwise writes one source that plays by itself.
func (c tuneCommand) write(bot localBot, edits map[string]string) error {
	if bot.project == nil || !sameFile(c.Out, c.Bot) {
		tuned, err := bot.from(bot.files().With(edits))
		if err != nil {
			return err
		}
		return os.WriteFile(c.Out, []byte(tuned.source), 0o666)
	}
	for name := range edits {
		raw, _ := os.ReadFile(bot.project.Path(name)) // a file that cannot be read has changed too
		if now, _ := script.Decode(raw); now != bot.project.Text(name) {
			return problem.New(problem.Conflict, "tools.changed_meanwhile", "file", bot.pathOf(name))
		}
	}
	for name, text := range edits {
		if err := os.WriteFile(bot.project.Path(name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (c tuneCommand) describe(t *terminal, bot localBot, done tuning) {
	switch {
	case done.Interrupted:
		t.say("tools.tune_interrupted", "file", c.Out)
	case done.Improved:
		t.say("tools.tune_improved", "file", c.Out)
	default:
		t.say("tools.tune_nothing", "file", c.Out)
	}
	t.line("")
	t.describeNumbers(bot, done.Parameters)
	if done.Comparison != nil {
		t.line("")
		t.say("tools.fresh_seeds")
		t.describeComparison(*done.Comparison, t.Lang.T("tools.tuned"), t.Lang.T("tools.original"))
	}
}

func (t *terminal) describeNumbers(bot localBot, numbers []tunedNumber) {
	t.table(t.Lang.T("tools.numbers_heading"), apitypes.List(numbers, func(n tunedNumber) []any {
		return []any{n.Name, n.From, n.Tried, bot.where(script.Place{File: n.File, Line: n.Line})}
	}))
}
