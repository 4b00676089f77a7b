package mcp_test

import (
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

func TestAdviceNamesToolsAndADrillAndAProfileAreToolArguments(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	s := connect(t, arena.NewTeam("Lions").Client)
	next := call[apitypes.Team](s, "team", nil).Next
	if !strings.Contains(next, "read_draft") || strings.Contains(next, "/api/") {
		t.Errorf("next is %q", next)
	}
	whole := call[apitypes.Simulation](s, "simulate", map[string]any{
		"opponent": map[string]any{"kind": "boss", "key": "bronze-1"},
	})
	arena.EndCooldowns()
	drill := call[apitypes.Simulation](s, "simulate", map[string]any{
		"from": map[string]any{"matchId": whole.MatchID, "tick": 200}, "ticks": 5, "profile": true,
	})
	end := drill.Events[len(drill.Events)-1]
	if drill.League != "bronze" || end.Tick != 205 || drill.Profile.Ops != drill.Ops.Total {
		t.Errorf("%+v", drill)
	}
}
