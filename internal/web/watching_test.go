package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
	"github.com/football-code-arena/arena/internal/tournament"
)

// clipped is an expression for how many of some elements have content that is cut off.
func clipped(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 3).length`, selector)
}

func TestTheProjectorShowsHighlightsFromTheStandAndSurvivesAFailedLoad(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(2, 2000, 100)
	l.field("t2", quitsAt("400"), 1500)
	id, path := l.found(tournament.Plan{Format: bracket.Knockout, Pairs: 2})
	l.playRound(id)
	page := browsertest.Page{T: t, Tab: browsertest.Chromium(t)}
	page.Do(chromedp.EmulateViewport(1280, 720))
	press := func(keys string) { t.Helper(); page.Do(chromedp.KeyEvent(keys)) }
	const caption, state = `$("#caption").textContent`, `$("#pitch").dataset`

	l.browse(page, path+"/projector")
	page.Await(`$("[data-command=camera]").ariaPressed`, "false")
	press("ch")
	page.Await(`location.search`, "?camera=stand&highlights=true")
	l.browse(page, path+"/projector?camera=stand&highlights=true")
	page.Eval(`window.fetch = ((real) => (url, ...rest) => window.offline && url.endsWith("/frames") ? Promise.reject() : real(url, ...rest))(fetch)`)
	page.Eval(`window.offline = true`)
	press("a" + kb.Enter)
	page.Await(state+`.state`, "failed")
	page.Eval(`window.offline = false`)
	page.Do(chromedp.Click(chromedp.CSS("#pitch .button")))
	page.Await(caption, "Final · Match 1 · Points 0 – 0")
	page.Await(`[`+state+`.camera, `+state+`.tick >= 350, document.querySelectorAll(".viewer-band").length]`,
		"stand,true,0")

	press("c" + kb.PageDown)
	page.Await(`[`+state+`.camera, `+state+`.tick, $("#verdict").checkVisibility()]`, "above,899,false")
	page.Await(`$(".viewer-forfeit").getBoundingClientRect().bottom < $(".viewer-controls").getBoundingClientRect().top`, "true")

	// A match that is passed over unloaded leads to the next, and not to the tie's winner.
	page.Eval(`window.offline = true`)
	press(kb.PageDown)
	page.Await(`[`+caption+`, `+state+`.state]`, "Final · Match 2,failed")
	page.Eval(`window.offline = false`)
	press(kb.PageDown)
	page.Await(`[`+caption+`, `+state+`.state]`, "Final · Match 3,ready")

	press("t")
	page.Await(`$(".verdict-forfeits")?.textContent`, "Team 2 forfeited 4 matches")
	press("r")
	page.Await(`["round", "camera", "highlights"].map((name) => new URLSearchParams(location.search).get(name))`,
		"2,,true")
}

func TestLongNamesAndManyTiesAreShownWhole(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(11, 2000, 1)
	l.exec("UPDATE teams SET name = $1 || name", strings.Repeat("Secondary School ", 2))
	swissID, swiss := l.found(tournament.Plan{Format: bracket.Swiss})
	l.decideRounds(swissID, 1, false)
	_, knockout := l.found(tournament.Plan{Format: bracket.Knockout})
	page := browsertest.Page{T: t, Tab: browsertest.Chromium(t)}

	page.Do(chromedp.EmulateViewport(1280, 720))
	l.browse(page, swiss+"/projector?round=2&ties=5")
	page.Await(`[$("#fixtures").children.length, `+clipped("#fixtures, #coming, .projector-table, .plate bdi")+`]`, "5,0")
	l.browse(page, knockout)
	page.Await(clipped(".plate bdi"), "0")

	page.Do(chromedp.EmulateViewport(390, 844))
	l.browse(page, swiss)
	page.Await(`$("#team-t1").innerText.includes("1–0–0 · Buchholz 0 · Goals 0:0")`, "true")
	l.browse(page, "/guide")
	page.Await(`getComputedStyle($("article table")).backgroundAttachment`, "local, local, scroll, scroll")
}

func TestSwitchingLanguageKeepsTheMomentOnScreen(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	page := browsertest.Page{T: t, Tab: browsertest.Chromium(t)}
	page.Do(chromedp.Navigate(simulateAgainstBoss(l.NewTeam("Rovers"), chaseBall).ReplayURL + "?tick=100"))
	const state = `(({ tick, camera } = {}) => [document.documentElement.lang, tick, camera])(document.querySelector(".viewer")?.dataset)`
	page.Await(state, "en,100,above")
	page.Do(chromedp.KeyEvent("lc"), chromedp.Click(chromedp.CSS("[name=lang]")),
		chromedp.WaitReady(chromedp.CSS("html[lang=zh]")))
	page.Await(state, "zh,150,stand")
}
