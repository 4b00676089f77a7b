package game_test

import (
	"os"
	"slices"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/testenv"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

// A change that moves these needs a new rules version.
func TestWholeMatchesGiveThePublishedVectors(t *testing.T) {
	pool, err := sandbox.NewPool(sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	for _, want := range []struct {
		bots   [2]string
		score  game.Score
		goals  []int
		events int
		ball   game.Vec
	}{
		{[2]string{"chase", "chase"}, game.Score{Home: 5, Away: 4}, []int{91, 177, 289, 376, 456, 546, 646, 695, 897}, 59,
			game.Vec{X: 30.24, Y: 20}},
		{
			[2]string{"passer", "sniper"}, game.Score{Home: 5, Away: 5},
			[]int{100, 159, 256, 351, 410, 513, 618, 710, 811, 889}, 112,
			game.Vec{X: 22.283726503301274, Y: 22.597114379788017},
		},
	} {
		// Each side's orders are traced and given to the referee again, to see the last state at full precision.
		var traces [2][]match.TickTrace
		var report *match.Report
		for _, side := range game.Sides {
			spec := match.Spec{Seed: "aa", Trace: &match.TraceRequest{Side: side, To: game.Ticks - 1}}
			for i, name := range want.bots {
				spec.Sources[i] = testenv.Bot(t, name)
			}
			if report, err = pool.Play(t.Context(), "test", spec); err != nil {
				t.Fatal(err)
			}
			traces[side] = report.Trace
		}
		var goals []int
		for _, event := range report.Events {
			if event.Type == game.GoalEvent {
				goals = append(goals, event.Tick)
			}
		}
		if report.Score != want.score || !slices.Equal(goals, want.goals) || len(report.Events) != want.events {
			t.Errorf("%v: score %v, goals at %v, %d events", want.bots, report.Score, goals, len(report.Events))
		}

		again := game.NewReferee(&game.Wood, "aa")
		for !again.Over() {
			again.Step([2]game.Orders{traces[game.Home][again.Tick()].Orders, traces[game.Away][again.Tick()].Orders})
		}
		if ball := again.View(game.Home).Ball.Pos.Ground(); ball != want.ball {
			t.Errorf("%v: the ball ends at %v, want %v", want.bots, ball, want.ball)
		}
	}
}
