package main

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/sandbox"
)

// seed played no part in tuning any boss.
const seed = "bosses"

// ground plays one league's matches.
type ground struct {
	pool   *sandbox.Pool
	league *game.League
	drill  *game.Drill // where they start, if not at a kick-off
}

// meeting is how A did against B, and what A spent.
type meeting struct {
	compare.Tally
	matches, goals, goalless int
	ops, peakOps             int64
	cpu                      time.Duration
}

func (m meeting) share() float64 { return (float64(m.Wins) + float64(m.Draws)/2) / float64(m.matches) }

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// meet plays the matches of `arena compare A B --seed bosses`. A forfeit is an error.
func (g ground) meet(a, b string, pairs int) (m meeting, err error) {
	plan := compare.Plan{League: g.league.Name, Seed: seed, Pairs: pairs, Drill: g.drill}
	var mu sync.Mutex
	workers, ctx := errgroup.WithContext(context.Background())
	workers.SetLimit(runtime.NumCPU())
	for n := range plan.Matches() {
		workers.Go(func() error {
			fixture := plan.Fixture(n)
			report, err := g.pool.Play(ctx, seed, plan.Spec(fixture, compare.Sides(fixture, []string{a, b})))
			if err != nil {
				return err
			}
			for side, bot := range report.Bots {
				if bot.Forfeit != nil {
					reason := bot.Forfeit.Message.In(locale.English)
					return fmt.Errorf("%v forfeits on seed %s: %s", game.Side(side), fixture.Seed, reason)
				}
			}
			mu.Lock()
			defer mu.Unlock()
			spent, goals := report.Bots[fixture.Side], report.Score.Home+report.Score.Away
			m.Add(fixture.Outcome(report).Points, false)
			m.matches, m.goals, m.goalless = m.matches+1, m.goals+goals, m.goalless+1-min(goals, 1)
			m.ops, m.peakOps, m.cpu = m.ops+spent.Ops, max(m.peakOps, spent.PeakOps), m.cpu+spent.CPU
			return nil
		})
	}
	err = workers.Wait()
	return m, err
}
