package archive_test

import (
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

func TestPruningTakesOldSimulationsAndReplaysAndLeavesResultsAndVersions(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		ctx, me, stored, raw := t.Context(), arena.NewTeam("Lions"), arena.Archive, storetest.Raw(t, arena.Data)
		me.Publish("function decide() { throw 1 }")
		servertest.Eventually(t, "it has played", func() bool { return me.Status().Ladder.Matches > 0 })
		official := servertest.Decode[apitypes.Matches](me.Get("/api/agent/matches")).Matches[0]
		var simulations []string
		for _, code := range []string{
			"const decide = () => [] // 1", "const decide = () => [] // 2", "const decide = () => [] // 3",
		} {
			arena.EndCooldowns()
			request := apitypes.SimulateRequest{Opponent: &apitypes.Opponent{Kind: "version", Version: 1}, Code: &code}
			simulations = append(simulations,
				servertest.Decode[apitypes.Simulation](me.Do(http.MethodPost, "/api/agent/simulate", request)).MatchID)
		}
		const day = 24 * time.Hour
		if _, err := raw.Exec("UPDATE sources SET used_at = 1; UPDATE replays SET prunable_at = 1 WHERE prunable_at > 0"); err != nil {
			t.Fatal(err)
		}
		sources := func() int { return storetest.Count(t, raw, "SELECT COUNT(*) FROM sources WHERE owner = $1", me.ID) }

		if err := stored.Prune(ctx, archive.Retention{Simulations: 2, SimulationAge: day, ReplayAge: day}); err != nil {
			t.Fatal(err)
		}
		if _, err := stored.Get(ctx, simulations[0]); !problem.Has(err, problem.NotFound) || sources() != 4 {
			t.Errorf("the oldest simulation: %v; %d sources, want the tutorial, the version and two more",
				err, sources())
		}
		me.Get("/api/agent/matches/" + simulations[1] + "/ticks").Expect(http.StatusOK)

		kept := servertest.Decode[apitypes.Match](me.Get(official.EventsURL))
		if !kept.Pruned || kept.Score.Home+kept.Score.Away != official.Score.Opp {
			t.Errorf("the official match is now %+v", kept)
		}
		me.Get(official.EventsURL+"/frames").Refusal(http.StatusNotFound, "not_found")
		me.Get("/api/agent/matches/" + official.ID + "/ticks").Expect(http.StatusOK) // it still plays again, to the same digest

		if err := stored.Prune(ctx, archive.Retention{Simulations: 2, SimulationAge: -day, ReplayAge: day}); err != nil {
			t.Fatal(err)
		}
		orphans := storetest.Count(t, raw, "SELECT COUNT(*) FROM replays WHERE match_id NOT IN (SELECT id FROM matches)")
		if _, err := stored.Get(ctx, simulations[2]); !problem.Has(err, problem.NotFound) || sources() != 2 || orphans > 0 {
			t.Errorf("by age: %v; %d sources, %d orphans", err, sources(), orphans)
		}
		me.Get("/api/agent/versions/1").Expect(http.StatusOK)
	})
}
