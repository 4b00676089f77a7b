package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

func TestAnOwnerPublishesDifferentCodeIntoTwoLeaguesAndFindsEachOnItsLadder(t *testing.T) {
	arena := servertest.Start(t)
	me := arena.NewTeam("Lions")
	tab := newOwnerTab(t, arena)
	tab.logIn(me, "/login", "workbench")
	if tab.Eval(`document.querySelector("#leagues")`) != "null" {
		t.Error("a newcomer is made to choose a league")
	}

	const walker, sprinter = "function decide() { return { orders: [] } }", "const decide = () => ({ orders: [{ player: 1, move: { x: 9, y: 9, speed: 6 } }] })"
	tab.write(walker)
	tab.follow("#review", "review")
	tab.shows("h1", "Wood")
	tab.shows("#publish", "Publish in Wood")
	tab.follow("#publish", "workbench")

	// The agent tries new code in bronze, and the owner opens its review in wood.
	hash := me.Save(sprinter)
	me.Do(http.MethodPost, "/api/agent/simulate", `{"opponent":{"kind":"boss","key":"bronze-1"}}`).Expect(http.StatusOK)
	tab.open("/team/review/" + hash)
	tab.shows("#other-league", "tried in Bronze, and never in Wood")
	tab.click("#publish")
	if tab.Eval(`document.querySelector("#sure").validity.valueMissing`) != "true" || len(me.Status().Versions) != 1 {
		t.Fatal("one click published it in the wrong league")
	}
	tab.follow("#other-league a", "review")
	tab.shows("h1", "Bronze")
	tab.shows("#trial", "Greyhound")
	tab.follow("#publish", "workbench")
	tab.shows(".done", "Version 2 is live in Bronze")
	tab.shows("#leagues [aria-current]", "Bronze")

	for i, code := range []string{walker, sprinter} {
		league := game.Leagues[i].Name
		tab.open("/ladder")
		tab.follow(`#leagues [href$="`+league+`"]`, "ladder")
		tab.shows("#rungs", bots.Of(game.Leagues[i])[0].Name().In(locale.English))
		tab.follow("#team-"+me.ID+" a", "profile")
		tab.shows("#versions tbody", fmt.Sprint("v", i+1))
		if rows, version := tab.Eval(`document.querySelectorAll("#versions tbody tr").length`), me.Status().Versions[i]; rows != "1" || version.League != league || version.Hash != script.Hash(code) {
			t.Errorf("%s lists %s versions, and has %+v", league, rows, version)
		}
	}
	tab.open("/ladder?league=silver")
	if strings.Contains(tab.Eval("document.body.innerHTML"), "team-"+me.ID) {
		t.Error("the team is on a ladder that it never entered")
	}
}

func TestAReviewComparesWithTheLiveVersionOfItsOwnLeague(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, func(c *server.Config) { c.Workers = 0 })
	me := arena.NewTeam("Lions")
	me.PublishIn("bronze", standingBot+" // bronze's")
	me.Publish(standingBot + " // wood's")
	review, owner := "/team/review/"+me.Save(standingBot+" // new"), me.Owner()
	owner.Do(http.MethodPost, review+"/comparison?league=bronze", url.Values{}).Expect(http.StatusSeeOther)
	for query, want := range map[string]string{"?league=bronze": "1running", "": "2", "?league=silver": ""} {
		page := owner.Get(review + query).Expect(http.StatusOK).Body
		if got := captured(page, `<h2>[^<]*better than version (\d)`) + captured(page, `id="comparison"[^>]*data-status="(\w*)"`); got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}
