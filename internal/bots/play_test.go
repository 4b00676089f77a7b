package bots_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/testenv"
)

const idle = "function decide() { return { orders: [] }; }"

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

func newPool(t *testing.T) *sandbox.Pool {
	t.Helper()
	pool, err := sandbox.NewPool(sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

// play fails the test if either side forfeits, gives a warning or uses half of an op budget.
func play(t *testing.T, pool *sandbox.Pool, home, away, seed string) *match.Report {
	t.Helper()
	return playSpec(t, pool, match.Spec{Seed: seed, Sources: [2]string{home, away}})
}

func playSpec(t *testing.T, pool *sandbox.Pool, spec match.Spec) *match.Report {
	t.Helper()
	seed := spec.Seed
	report, err := pool.Play(t.Context(), "test", spec)
	if err != nil {
		t.Fatal(err)
	}
	for side, bot := range report.Bots {
		if bot.Forfeit != nil || len(bot.Warnings) > 0 {
			t.Errorf("seed %s, %v: forfeit %+v, warnings %+v", seed, game.Side(side), bot.Forfeit, bot.Warnings)
		}
		if bot.Ops > match.MatchOps/2 || bot.PeakOps > match.TickOps/2 {
			t.Errorf("seed %s, %v: %d ops, %d in one tick", seed, game.Side(side), bot.Ops, bot.PeakOps)
		}
	}
	return report
}

// share returns a's share of the points over that many pairs against b.
func share(t *testing.T, a, b string, pairs int) float64 {
	t.Helper()
	pool := newPool(t)
	points := 0.0
	for pair := range pairs {
		for side, sources := range [][2]string{{a, b}, {b, a}} {
			switch play(t, pool, sources[0], sources[1], fmt.Sprint("pair-", pair)).Winner {
			case game.Side(side):
				points++
			case game.Nobody:
				points += 0.5
			default:
			}
		}
	}
	return points / float64(2*pairs)
}

func edit(t *testing.T, source, from, to string) string {
	t.Helper()
	if strings.Count(source, from) != 1 {
		t.Fatalf("%q should appear exactly once", from)
	}
	return strings.Replace(source, from, to, 1)
}

// The tutorial is a benchmark and a documented starting point, so its comments may change but its play may not.
func TestTheTutorialPlaysItsPinnedMatch(t *testing.T) {
	t.Parallel()
	events := play(t, newPool(t), bots.Tutorial, bots.Tutorial, "aa").Events
	var goalTicks []int
	for _, event := range events {
		if event.Type == game.GoalEvent {
			goalTicks = append(goalTicks, event.Tick)
		}
	}
	if len(events) != 35 || !slices.Equal(goalTicks, []int{78, 365}) {
		t.Errorf("%d events, with goals at ticks %v", len(events), goalTicks)
	}
}

func TestTheFirstBossScoresAgainstAnIdleTeam(t *testing.T) {
	t.Parallel()
	if got := share(t, bots.Of(game.Lowest())[0].Source, idle, 2); got != 1 {
		t.Errorf("took %.2f of the points", got)
	}
}

func TestTheTutorialBeatsTheFirstBossOnlyAfterTheEditThatItSuggests(t *testing.T) {
	t.Parallel()
	if got := share(t, bots.Tutorial, bots.Of(game.Lowest())[0].Source, 3); got >= 0.5 {
		t.Errorf("unedited, it took %.2f of the points", got)
	}
	for _, post := range []string{"16.5", "23.5"} {
		aimed := edit(t, bots.Tutorial, "kick: { x, y,", "kick: { x, y: "+post+",")
		if got := share(t, aimed, bots.Of(game.Lowest())[0].Source, 3); got <= 0.5 {
			t.Errorf("aiming at %s, it took %.2f of the points", post, got)
		}
		if got := share(t, aimed, bots.Of(game.Lowest())[1].Source, 3); got >= 0.5 {
			t.Errorf("aiming at %s was enough for %.2f of the points against the second boss", post, got)
		}
	}
}

func TestEachOfTheFirstSixBossesBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	for i, boss := range bots.Of(game.Lowest())[1:6] {
		t.Run(boss.Key, func(t *testing.T) {
			t.Parallel()
			pairs := 6 - i // the higher bosses cost more to play
			if got := share(t, boss.Source, bots.Of(game.Lowest())[i].Source, pairs); got < 0.65 {
				t.Errorf("took %.2f of the points", got)
			}
		})
	}
}

func TestTheSixthBossBeatsEveryStyleOfDefence(t *testing.T) {
	t.Parallel()
	tactician := testenv.Bot(t, "tactician")
	for name, source := range map[string]string{
		"marking": tactician,
		"parked":  testenv.Bot(t, "bus"),
		"hiding the ball": edit(t, tactician, "stalling = T.stall && view.score.me > view.score.opp",
			"stalling = true"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := share(t, bots.Of(game.Lowest())[5].Source, source, 1); got < 0.75 {
				t.Errorf("took %.2f of the points", got)
			}
		})
	}
}
