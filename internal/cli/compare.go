package cli

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
)

const (
	usualPairs      = 100
	pairsUntilClear = 1000
	maxLocalPairs   = 100_000
	maxWorkers      = 1024
)

type compareCommand struct {
	A          string   `arg:"" help:"A BOT."`
	B          string   `arg:"" help:"A BOT."`
	Vs         []string `sep:"none" placeholder:"BOT" help:"Have both play this BOT, on the same seeds, instead of each other. Can be repeated."`
	Pairs      *int     `placeholder:"N" help:"Pairs against each opponent (default: 100). A pair is one seed, played from both sides."`
	UntilClear bool     `help:"Stop at the first sure verdict. --pairs is then the most (default: 1000)."`
	Rows       bool     `help:"List every match."`
	Server     bool     `help:"Compare on the server, where B and --vs may be other teams' ids, and may not be files."`
	Set        []string `sep:"none" placeholder:"NAME=VALUE" help:"Give a number of A another value. Can be repeated. Name one file as A and B to see what it is worth."`
	Seed       *string  `placeholder:"S" help:"The same seed gives the same answer. Random by default."`
	Workers    int      `default:"${cores}" placeholder:"N" help:"Matches at once (default: one for each core)."`
	drillFlags
	leagueFlag
	teamFlags
	jsonFlag
}

func inRange(flag string, value, low, high int) error {
	if value < low || value > high {
		return problem.OutOfRange(flag, low, high)
	}
	return nil
}

func (c compareCommand) Run(ctx context.Context, t *terminal) error {
	if t.team = &c.teamFlags; c.Server {
		return c.onServer(ctx, t)
	}
	plan, lineUp, err := c.plan(ctx, t)
	if err != nil {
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
	result, names := plan.Summarize(outcomes), apitypes.List(lineUp, func(bot localBot) archive.Bot { return bot.Bot })
	shown := t.Comparison(result, names)
	if c.Rows {
		shown.Rows = t.Rows(result, names)
	}
	return t.result(c.jsonFlag, shown, func() {
		a := c.A + settingsNote(c.Set)
		t.describeForfeits(shown.Forfeits, map[string]localBot{"a": lineUp[compare.A], "b": lineUp[compare.B]})
		t.describeComparison(shown, a, c.B)
		t.describeLosses(shown, a, func(n int) string {
			return c.again(result.WorstLosses[n].Fixture, lineUp, plan.League)
		})
	})
}

func (c compareCommand) plan(ctx context.Context, t *terminal) (plan compare.Plan, lineUp []localBot, err error) {
	plan = compare.Plan{Pairs: usualPairs, Opponents: len(c.Vs), UntilClear: c.UntilClear}
	if c.Pairs != nil {
		plan.Pairs = *c.Pairs
	} else if c.UntilClear {
		plan.Pairs = pairsUntilClear
	}
	err = cmp.Or(inRange("--pairs", plan.Pairs, 1, maxLocalPairs), inRange("--workers", c.Workers, 1, maxWorkers))
	if err != nil {
		return plan, nil, err
	}
	if lineUp, err = t.loadBots(ctx, append([]string{c.A, c.B}, c.Vs...)...); err != nil {
		return plan, nil, err
	}
	rules, drill, err := c.start(c.leagueFlag, lineUp...)
	if err != nil {
		return plan, nil, err
	}
	if lineUp[compare.A], err = lineUp[compare.A].set(c.Set); err != nil {
		return plan, nil, err
	}
	plan.League, plan.Drill = rules.Name, drill
	plan.Seed, err = lab.ChooseSeed(c.Seed)
	return plan, lineUp, err
}

// again is the command that plays one of A's fixtures by itself.
func (c compareCommand) again(f compare.Fixture, lineUp []localBot, league string) string {
	sides := compare.Sides(f, lineUp)
	command := fmt.Sprintf("arena play %s %s --seed %s --league %s", sides[0].path, sides[1].path, f.Seed, league) +
		settingFlags(c.Set, f.Side) + c.flags()
	if c.From != "" && f.Side == game.Away {
		command += " --me away"
	}
	return command
}

// playAll keeps each outcome in its fixture's place, and stops only at the plan's looks, so the answer does not depend
// on the number of workers.
func (c compareCommand) playAll(
	ctx context.Context, t *terminal, pool *sandbox.Pool, plan compare.Plan, lineUp []localBot,
) ([]compare.Outcome, error) {
	outcomes, record, began := make([]compare.Outcome, plan.Matches()), t.newRunningRecord(), time.Now()
	defer record.end()
	var mutex sync.Mutex
	var soFar compare.Tally
	started, finished := 0, 0
	for _, look := range plan.Looks() {
		workers, playing := errgroup.WithContext(ctx)
		workers.SetLimit(c.Workers)
		for ; started < look && playing.Err() == nil; started++ {
			outcome, fixture := &outcomes[started], plan.Fixture(started)
			workers.Go(func() error {
				sides := compare.Sides(fixture, lineUp)
				report, err := pool.Play(playing, localTenant,
					plan.Spec(fixture, [2]string{sides[0].source, sides[1].source}))
				if err != nil {
					return err
				}
				mutex.Lock()
				defer mutex.Unlock()
				if *outcome, finished = fixture.Outcome(report), finished+1; fixture.Subject == compare.A {
					soFar.Add(outcome.Points, outcome.Forfeited)
				}
				record.show(float64(finished)/float64(len(outcomes)), soFar, plan.TimeLeft(finished, time.Since(began)))
				return nil
			})
		}
		if err := cmp.Or(workers.Wait(), ctx.Err()); err != nil || plan.Over(outcomes[:look]) {
			return outcomes[:look], err
		}
	}
	return outcomes, nil
}
