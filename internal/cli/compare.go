package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
)

const (
	maxLocalPairs = 100_000
	maxWorkers    = 1024
)

type compareCommand struct {
	A       string   `arg:"" help:"A BOT."`
	B       string   `arg:"" help:"A BOT."`
	Vs      []string `sep:"none" placeholder:"BOT" help:"Have both play this BOT, on the same seeds, instead of each other. Can be repeated."`
	Pairs   int      `default:"100" placeholder:"N" help:"Pairs against each opponent (default: ${default}). A pair is one seed, played from both sides."`
	Set     []string `sep:"none" placeholder:"NAME=VALUE" help:"Give a number of A another value. Can be repeated. Name one file as A and B to see what it is worth."`
	Seed    *string  `placeholder:"S" help:"The same seed gives the same answer. Random by default."`
	Workers int      `default:"${cores}" placeholder:"N" help:"Matches at once (default: one for each core)."`
	leagueFlag
	jsonFlag
}

func inRange(flag string, value, low, high int) error {
	if value < low || value > high {
		return problem.OutOfRange(flag, low, high)
	}
	return nil
}

func (c compareCommand) Run(ctx context.Context, t *terminal) error {
	if err := inRange("--pairs", c.Pairs, 1, maxLocalPairs); err != nil {
		return err
	}
	if err := inRange("--workers", c.Workers, 1, maxWorkers); err != nil {
		return err
	}
	lineUp, err := loadBots(append([]string{c.A, c.B}, c.Vs...)...)
	if err != nil {
		return err
	}
	rules, err := c.rules(lineUp...)
	if err != nil {
		return err
	}
	if lineUp[compare.A], err = lineUp[compare.A].set(c.Set); err != nil {
		return err
	}
	plan := compare.Plan{League: rules.Name, Pairs: c.Pairs, Opponents: len(c.Vs)}
	if plan.Seed, err = lab.ChooseSeed(c.Seed); err != nil {
		return err
	}
	pool, err := t.localPool()
	if err != nil {
		return err
	}
	defer pool.Close()
	outcomes, err := c.playAll(ctx, t, pool, plan, lineUp)
	if err != nil {
		return err
	}
	result := plan.Summarize(outcomes)
	shown := t.Comparison(result, apitypes.List(lineUp, func(bot localBot) archive.Bot { return bot.Bot }))
	return t.result(c.jsonFlag, shown, func() {
		a := c.A + settingsNote(c.Set)
		t.describeComparison(shown, a, c.B)
		if len(result.WorstLosses) > 0 {
			t.line("")
			t.say("cli.worst_losses", "name", a)
		}
		for _, loss := range result.WorstLosses {
			sides := compare.Sides(loss.Fixture, lineUp)
			t.line(fmt.Sprintf("  %d-%d  arena play %s %s --seed %s --league %s", loss.For, loss.Against, sides[0].path, sides[1].path, loss.Seed, rules.Name) + settingFlags(c.Set, loss.Side))
		}
	})
}

// playAll keeps each outcome in its fixture's place, so the answer does not depend on the number of workers.
func (c compareCommand) playAll(ctx context.Context, t *terminal, pool *sandbox.Pool, plan compare.Plan, lineUp []localBot) ([]compare.Outcome, error) {
	outcomes := make([]compare.Outcome, plan.Matches())
	bar := progressbar.NewOptions(len(outcomes), progressbar.OptionSetWriter(t.err), progressbar.OptionSetVisibility(isTerminal(t.err)),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	workers, playing := errgroup.WithContext(ctx)
	workers.SetLimit(c.Workers)
	for n := 0; n < len(outcomes) && playing.Err() == nil; n++ {
		workers.Go(func() error {
			fixture := plan.Fixture(n)
			sides := compare.Sides(fixture, lineUp)
			report, err := pool.Play(playing, localTenant, plan.Spec(fixture, [2]string{sides[0].source, sides[1].source}))
			if err != nil {
				return err
			}
			outcomes[n] = fixture.Outcome(report)
			return bar.Add(1)
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return outcomes, ctx.Err()
}

func (t *terminal) describeComparison(c apitypes.Comparison, a, b string) {
	t.say("cli.verdict."+c.Verdict, "a", a, "b", b)
	t.say("cli.comparison", "score", fmt.Sprintf("%.1f%%", 100*c.Score), "elo", fmt.Sprintf("%+.0f", c.Elo),
		"low", fmt.Sprintf("%+.0f", c.EloInterval[0]), "high", fmt.Sprintf("%+.0f", c.EloInterval[1]), "pairs", c.Pairs, "seed", c.Seed)
	var rows [][]any
	add := func(name string, opponent apitypes.Contender, tally compare.Tally) {
		rows = append(rows, []any{name, opponent.Name, tally.Wins, tally.Draws, tally.Losses, tally.Forfeits})
	}
	for _, vs := range c.ByOpponent {
		add(a, vs.Opponent, vs.A)
		if vs.B != nil {
			add(b, vs.Opponent, *vs.B)
		}
	}
	t.line("")
	t.table(t.Lang.T("cli.tally_heading"), rows)
	if c.B.Forfeits > 0 {
		t.say("cli.baseline_forfeited", "name", b, "count", c.B.Forfeits)
	}
}
