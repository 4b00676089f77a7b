package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
	"github.com/football-code-arena/arena/internal/tournament"
)

func (l league) browse(page browsertest.Page, path string) {
	l.T.Helper()
	page.Do(chromedp.Navigate(l.URL + path))
	page.Eval(`window.$ = (selector) => document.querySelector(selector)`) // a reload would lose it
}

// playRound really plays the round that a tournament is in, extra pairs and all.
func (l league) playRound(id string) {
	l.T.Helper()
	pool, err := sandbox.NewPool(sandbox.Options{Log: storetest.Log(l.T)})
	l.must(err)
	defer pool.Close()
	for round := l.tournament(id).Round; l.tournament(id).FinishedRounds() < round; {
		for _, tie := range l.tournament(id).Ties(round) {
			l.must(series.NewWorker(l.DB, pool, l.Archive, l.Series, ladder.Rate).Step(l.T.Context(), tie.SeriesID))
		}
		_, err := l.Organiser.Pass(l.T.Context())
		l.must(err)
	}
}

func TestATournamentPageUpdatesItselfAndKeepsTheReadersPlace(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(60, 2000, 1)
	page := browsertest.Page{T: t, Tab: browsertest.Chromium(t)}
	page.Do(chromedp.EmulateViewport(400, 700))

	id, path := l.found(tournament.Plan{Format: bracket.Swiss, At: time.Now().Add(49 * time.Hour)})
	l.browse(page, path)
	page.Await(`$(".countdown").textContent.slice(0, 9)`, "2 d 00:59")
	l.exec("UPDATE tournaments SET starts_at = 1")
	page.Await(`$("#team-t20")?.rowIndex`, "20")

	page.Eval(`$("[name=find]").value = "half typed", $("#team-t20 a").focus(), scrollTo(0, 900)`)
	l.decideRounds(id, 1, true)
	page.Await(`$("#team-t20").rowIndex`, "50")
	page.Await(`[scrollY, document.activeElement.title, $("[name=find]").value]`, "900,Team 20,half typed")
	page.Await(`document.documentElement.scrollWidth`, "400")

	id, path = l.found(tournament.Plan{Format: bracket.Knockout})
	l.browse(page, path+"?section=0")
	page.Eval(`$("#bracket").scrollLeft = 300`)
	l.decideRounds(id, 6, false)
	page.Await(`$("#champion bdi")?.textContent`, "Team 1")
	page.Await(`[$("#bracket").scrollLeft, $("#live").dataset.live, document.documentElement.scrollWidth]`, "300,,400")
}

func TestTheProjectorWaitsForARoundAndRevealsNothingBeforeItIsShown(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(4, 2000, 1)
	l.exec("UPDATE teams SET name = $1 WHERE id = 't1'", markupName)
	id, path := l.found(tournament.Plan{Format: bracket.Knockout, Pairs: 1})
	page := browsertest.Page{T: t, Tab: browsertest.Chromium(t)}
	press := func(keys string) { t.Helper(); page.Do(chromedp.KeyEvent(keys)) }
	const caption, winners = `$("#caption").textContent`, `document.querySelectorAll("#bracket [href] .won").length`

	l.browse(page, path+"/projector")
	page.Await(`[!!$("#waiting"), !!$("#start")]`, "true,false")
	l.playRound(id) // every match is drawn, so each tie takes three extra pairs
	page.Await(`!!$("#start")`, "true")

	press(kb.Enter)
	page.Await(caption, "Semi-finals · Tie 1 of 2 · Match 1 · Points 0 – 0")
	page.Await(`$("#pitch").dataset.playing`, "true")
	press("k")
	page.Await(`$("#pitch").dataset.playing`, "false")
	press("a" + kb.PageDown)
	page.Await(caption, "Semi-finals · Tie 1 of 2 · Match 1 · Points 0.5 – 0.5")
	press(kb.Enter)
	page.Await(caption, "Semi-finals · Tie 1 of 2 · Match 2 · Points 0.5 – 0.5")
	page.Await(`[$("#verdict").textContent, `+winners+`]`, ",0")

	// Left alone, it plays to the whistle and moves on.
	press("a+++llllllllllllllllll")
	page.Await(caption, "Semi-finals · Tie 1 of 2 · Match 3 · Points 1 – 1")

	press("at")
	page.Await(`$("#verdict").checkVisibility() && $("#verdict .won bdi").textContent`, markupName)
	page.Await(`$("#verdict").textContent.includes("the higher seed goes through")`, "true")
	press("r")
	page.Await(`[$("#live").checkVisibility(), !!$("#waiting"), location.search, `+winners+`]`, "true,true,?round=2,2")

	l.playRound(id)
	page.Await(`[!!$("#start"), !!$("#champion"), `+winners+`]`, "true,false,2")
	press(kb.Enter)
	page.Await(caption, "Final · Match 1 · Points 0 – 0")
	press("r")
	page.Await(`$("#champion bdi")?.textContent`, markupName)
	press("b")
	page.Await(`[location.search, !!$("#champion")]`, "?round=2,false")
}
