package api_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

const sprinter = "function decide(view) { console.log(view.rules.league); return { orders: [{ player: 4, move: { x: 60, y: 0, speed: 6 } }] } }"

func TestAMatchIsInTheLeagueAskedForOrElseInItsOpponents(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me, rival := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
		rival.PublishIn("silver", idle)
		me.PublishIn("bronze", sprinter)
		for request, want := range map[string]string{
			`{"opponent":{"kind":"boss","key":"wood-1"}}`:                                "wood",
			`{"opponent":{"kind":"boss","key":"bronze-1"}}`:                              "bronze",
			`{"opponent":{"kind":"boss","key":"wood-1"},"league":"Silver"}`:              "silver",
			`{"opponent":{"kind":"version","version":1}}`:                                "bronze",
			`{"opponent":{"kind":"team","teamId":"` + rival.ID + `"},"league":"silver"}`: "silver",
		} {
			arena.EndCooldowns()
			played := servertest.Decode[apitypes.Simulation](me.Do(http.MethodPost, "/api/agent/simulate", request))
			ignored := len(played.Warnings) == 1 && strings.Contains(played.Warnings[0].Message, "bronze")
			if played.League != want || played.Logs[0].Text != want || ignored != (want == "wood") ||
				(played.Stats.Me.Sprinted > 0) == ignored {
				t.Errorf("%s: %+v", request, played)
			}
			league := game.FindLeague(want)
			frame := servertest.Decode[apitypes.Frames](me.Get(played.EventsURL + "/frames?to=0")).Frames[0]
			view := servertest.Decode[apitypes.Ticks](me.Get("/api/agent/matches/" + played.MatchID + "/ticks?to=0")).Ticks[0].View
			hasLegs, hasAir := league.Legs != nil, league.Air != nil
			if (len(frame.Home[0]) == 3) != hasLegs || (len(frame.Ball) == 3) != hasAir ||
				view.Rules.League != want || view.Opp.Players[0].Stamina.Present != hasLegs ||
				view.Ball.Pos.Z.Present != hasAir {
				t.Errorf("%s: frame %+v, view %+v", want, frame, view)
			}
		}

		arena.EndCooldowns()
		refusal := me.Do(http.MethodPost, "/api/agent/simulate",
			`{"opponent":{"kind":"team","teamId":"`+rival.ID+`"}}`).
			Refusal(http.StatusNotFound, "not_found")
		if !strings.Contains(refusal.Message, "wood") || !strings.Contains(refusal.Hint, "plays in: silver") {
			t.Errorf("a rival of another league: %+v", refusal)
		}
		started := servertest.Decode[apitypes.CompareStarted](me.Do(http.MethodPost, "/api/agent/compare",
			`{"baseline":{"kind":"version","version":1},"opponents":[{"kind":"boss","key":"silver-1"}],"pairs":1}`))
		status := servertest.Decode[apitypes.CompareStatus](me.Get(started.URL + "?wait=30"))
		if status.Comparison.League != "silver" {
			t.Errorf("the comparison: %+v", status.Comparison)
		}
	})
}

func TestAnUnknownLeagueIsRefusedEverywhereWithTheKnownOnes(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me := arena.NewTeam("Lions")
	replies := []servertest.Reply{
		me.Do(http.MethodPost, "/api/agent/simulate", `{"opponent":`+wood1+`,"league":"gold"}`),
		me.Do(http.MethodPost, "/api/agent/compare", `{"baseline":`+wood1+`,"league":"gold"}`),
		me.Do(http.MethodPut, "/api/agent/draft?league=gold", idle),
	}
	for _, path := range []string{
		"/api/rules", "/api/bosses", "/api/ladder", "/api/agent/team", "/api/agent/matches", "/api/teams/" + me.ID,
		"/llms.txt", "/guide.md",
	} {
		replies = append(replies, me.Get(path+"?league=gold"))
	}
	for _, reply := range replies {
		if hint := reply.Refusal(http.StatusBadRequest, "bad_request").Hint; !strings.Contains(hint, "wood, bronze, silver") {
			t.Errorf("the hint is %q", hint)
		}
	}
	me.Owner().Do(http.MethodPost, "/team/publish", url.Values{"hash": {me.Status().Draft.Hash}, "league": {"gold"}}).
		Expect(http.StatusBadRequest)
	if status := me.Status(); len(status.Versions) > 0 || status.Draft.Hash != script.Hash(bots.Tutorial) {
		t.Errorf("a refused request changed the team: %+v", status)
	}
}

func TestATeamHasOneDraftAndInEachLeagueAnActiveVersion(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me := arena.NewTeam("Lions")
		me.PublishIn("bronze", idle)
		if status := me.Status(); status.ActiveVersion != nil || status.Ladder != nil || status.NextLeague != "bronze" {
			t.Errorf("wood's fields speak of bronze: %+v", status)
		}
		me.Publish(idle)
		me.PublishIn("bronze", sprinter)
		me.Owner().Do(http.MethodPost, "/team/rollback", url.Values{"version": {"1"}}).Expect(http.StatusSeeOther)
		status := me.Status()
		if got := apitypes.List(status.Versions, func(v apitypes.Version) string { return v.League }); !slices.Equal(got,
			[]string{"bronze", "wood", "bronze"}) ||
			*status.ActiveVersion != 2 || *status.Leagues[1].ActiveVersion != 1 ||
			status.Leagues[2].ActiveVersion != nil {
			t.Errorf("got %+v", status)
		}

		leaguesOf := func(query string) []string {
			all := apitypes.List(servertest.Decode[apitypes.Matches](me.Get("/api/agent/matches?limit=100"+query)).Matches,
				func(m apitypes.MatchSummary) string { return m.League })
			slices.Sort(all)
			return slices.Compact(all)
		}
		servertest.Eventually(t, "both leagues have played", func() bool { return len(leaguesOf("")) == 2 })
		if got := leaguesOf("&league=bronze"); !slices.Equal(got, []string{"bronze"}) {
			t.Errorf("bronze's matches are of %v", got)
		}
		saved := servertest.Decode[apitypes.Saved](me.Do(http.MethodPut, "/api/agent/draft?league=silver", idle))
		if !strings.HasSuffix(saved.ReviewURL, "?league=silver") {
			t.Errorf("the review is at %s", saved.ReviewURL)
		}
	})
}

func TestOnlyATeamThatHasReachedALeaguesSummitIsToldOfTheNext(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, func(c *server.Config) { c.Workers = 0 })
	me := arena.NewTeam("Lions")
	me.Publish(idle)
	told := func() (inNext, onPage bool) {
		return strings.Contains(me.Status().Next, "bronze-1"), strings.Contains(me.Owner().Get("/team").Body,
			`href="/team?league=bronze"`)
	}
	if inNext, onPage := told(); inNext || onPage {
		t.Errorf("a newcomer is told: in next %v, on the page %v", inNext, onPage)
	}
	for cleared, want := range map[int]bool{5: false, 6: true, len(bots.Of(game.Lowest())): true} {
		if _, err := storetest.Raw(t, arena.Data).Exec("UPDATE team_leagues SET bosses_cleared = $1", cleared); err != nil {
			t.Fatal(err)
		}
		if inNext, onPage := told(); inNext != want || onPage != want {
			t.Errorf("after %d bosses a team is told: in next %v, on the page %v", cleared, inNext, onPage)
		}
	}
}
