package web_test

import (
	"net/http"
	"testing"

	"github.com/football-code-arena/arena/internal/server/servertest"
)

func TestAnOwnerCopiesAPositionAndPlaysOnFromIt(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	me.Save(chaseBall)
	page := "/matches/" + simulateAgainstBoss(me, standStill).MatchID
	mustNotSay(t, arena.Get(page), "play-on")

	p := newOwnerTab(t, arena)
	p.logIn(me, "/team", "workbench")
	p.open(page + "?tick=300")
	p.Await(`document.querySelector("[data-viewer]").dataset.tick`, "300")
	p.Eval(`navigator.clipboard.writeText = async (text) => { window.copied = text }`)
	p.click(`[data-action="position"]`)
	p.shows(".viewer-toast", "as Rovers sees it")
	arena.EndCooldowns()
	me.Do(http.MethodPost, "/api/agent/simulate", `{"opponent":{"kind":"boss","key":"wood-1"},"ticks":1,"from":`+p.Eval("window.copied")+`}`).Expect(http.StatusOK)

	arena.EndCooldowns()
	p.click(`[data-action="play-on"]`)
	p.shows(".match-head", "Drill")
	p.shows(`[data-type="drill"]`, "from tick 301")
	p.replayAdvances("[data-viewer]")
}
