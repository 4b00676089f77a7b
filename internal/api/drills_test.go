package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

func simulated(arena *servertest.Arena, me servertest.Team, request string, args ...any) apitypes.Simulation {
	arena.EndCooldowns()
	return servertest.Decode[apitypes.Simulation](me.Do(http.MethodPost, "/api/agent/simulate",
		fmt.Sprintf(request, args...)))
}

func viewAt(me servertest.Team, matchID string, tick int) apitypes.View {
	path := fmt.Sprintf("/api/agent/matches/%s/ticks?from=%d&to=%[2]d", matchID, tick)
	return *servertest.Decode[apitypes.Ticks](me.Get(path)).Ticks[0].View
}

func TestADrillStartsWithExactlyTheViewThatItWasGiven(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me, rival := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
		whole := simulated(arena, me, `{"opponent":{"kind":"boss","key":"silver-1"},"seed":"aa","side":"away"}`)
		want := viewAt(me, whole.MatchID, 400)
		asJSON, _ := json.Marshal(want)

		for _, request := range []string{
			`{"from":{"matchId":"` + whole.MatchID + `","tick":400},"ticks":30}`,
			`{"from":` + string(asJSON) + `,"ticks":30,"side":"away","opponent":{"kind":"boss","key":"wood-1"}}`,
		} {
			drill := simulated(arena, me, "%s", request)
			frames := servertest.Decode[apitypes.Frames](me.Get(drill.EventsURL + "/frames?from=400&to=499")).Frames
			got := viewAt(me, drill.MatchID, 400)
			if !reflect.DeepEqual(got, want) || drill.League != "silver" || len(frames) != 30 || frames[0].Tick != 400 {
				t.Errorf("%.50s: %d frames in %s, from %+v", request, len(frames), drill.League, got)
			}
		}

		copied := servertest.Decode[apitypes.View](rival.Get("/api/matches/" + whole.MatchID + "/position?tick=399&side=away"))
		if gap := copied.Me.Players[4].Pos.X - want.Me.Players[4].Pos.X; copied.Tick != 400 || gap*gap > 1e-4 {
			t.Errorf("the public position is %+v", copied)
		}
		arena.EndCooldowns()
		rival.Do(http.MethodPost, "/api/agent/simulate", `{"from":{"matchId":"`+whole.MatchID+`","tick":400}}`).
			Refusal(http.StatusNotFound, "not_found")
		bad := me.Do(http.MethodPost, "/api/agent/simulate", `{"opponent":`+wood1+`,"from":{"me":{"players":[]}}}`).
			Refusal(http.StatusBadRequest, "bad_request")
		if !strings.Contains(bad.Message, "from.me.players") {
			t.Errorf("%+v", bad)
		}
		if official := servertest.Decode[apitypes.Matches](me.Get("/api/agent/matches")); len(official.Matches) > 0 {
			t.Errorf("a drill counted: %+v", official)
		}
	})
}

func TestTheLimitOnTicksCountsThoseReturned(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me := arena.NewTeam("Lions")
	path := "/api/agent/matches/" + simulated(arena, me, `{"opponent":%s}`, wood1).MatchID +
		"/ticks?from=0&to=899&step="
	got := servertest.Decode[apitypes.Ticks](me.Get(path + "100")).Ticks
	if len(got) != 9 || got[8].Tick != 800 || got[8].Orders[0].Move.Speed.Present {
		t.Errorf("%+v", got)
	}
	for query, says := range map[string]string{
		path + "10": "at most 50 ticks", strings.Replace(path, "from=0", "from=900", 1) + "1": "899",
	} {
		refusal := me.Get(query).Refusal(http.StatusBadRequest, "bad_request")
		if !strings.Contains(refusal.Message+refusal.Hint, says) {
			t.Errorf("%s: %+v", query, refusal)
		}
	}
}

func TestAComparisonFromAPositionCountsGoalsGroupsForfeitsAndListsItsMatches(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me := arena.NewTeam("Lions")
	from := simulated(arena, me, `{"opponent":%s,"seed":"aa"}`, wood1).MatchID
	me.Save("function decide(view) {\n  if (view.side === 'away') throw new Error('at ' + view.tick)\n  return { orders: [] }\n}")
	arena.EndCooldowns()
	started := servertest.Decode[apitypes.CompareStarted](me.Do(http.MethodPost, "/api/agent/compare",
		`{"baseline":`+wood1+`,"pairs":4,"from":{"matchId":"`+from+`","tick":100},"ticks":10}`))
	got := servertest.Decode[apitypes.CompareStatus](me.Get(started.URL + "?wait=30&rows=true")).Comparison
	if len(got.Rows) != 8 || got.Drill.A.Matches != 8 || len(got.Forfeits) != 1 {
		t.Fatalf("%+v", got)
	}
	group := got.Forfeits[0]
	if group.Bot != "a" || group.Count != 4 || group.Line != 2 || group.Tick != 100 || group.Side != "away" ||
		!strings.Contains(group.Message, "at 100") {
		t.Errorf("%+v", group)
	}
}

func TestEarlierDraftsAreListedAndFoundByTheirShortHash(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me, rival := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
		me.Do(http.MethodPut, "/api/agent/draft?note=asleep", idle).Expect(http.StatusOK)
		me.Do(http.MethodPut, "/api/agent/draft?note=awake", sprinter).Expect(http.StatusOK)
		drafts := servertest.Decode[apitypes.Drafts](me.Get("/api/agent/drafts?limit=2")).Drafts
		if len(drafts) != 2 || drafts[0].Note != "awake" || drafts[1].Note != "asleep" {
			t.Fatalf("%+v", drafts)
		}
		short := strings.ToUpper(drafts[1].Hash[:7])
		if got := servertest.Decode[apitypes.Draft](me.Get("/api/agent/drafts/" + short)); got.Code != idle {
			t.Errorf("%+v", got)
		}
		if played := simulated(arena, me, `{"opponent":{"kind":"draft","hash":"%s"}}`, short); played.Stats.Opp.Passes > 0 {
			t.Errorf("%+v", played)
		}
		rival.Get("/api/agent/drafts/"+short).Refusal(http.StatusNotFound, "not_found")
		me.Get("/api/agent/drafts/%25%25%25%25%25%25%25").Refusal(http.StatusNotFound, "not_found")
	})
}
