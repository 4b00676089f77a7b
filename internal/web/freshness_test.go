package web_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

// poll makes the team page ask the server now, as it does when its tab is shown again.
func (p ownerTab) poll() { p.Eval(`document.dispatchEvent(new Event("visibilitychange"))`) }

func TestThePageFollowsARollBackFitsAPhoneAndLeavesAConflictAsAsked(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	me.PublishIn("bronze", standStill)
	me.PublishIn("bronze", chaseBall)
	p := newOwnerTab(t, arena, "status of 409")
	p.logIn(me, "/team?done=published", "workbench")
	p.awaitEditor()

	submit(me.Owner(), "/team/rollback", "version", "1").Expect(http.StatusSeeOther)
	p.poll()
	p.shows("#live-version", "v1")
	p.shows("#versions li:has(.badge.accent)", "Version 1")
	p.Await(`document.querySelector(".done")`, "null")

	p.Do(chromedp.EmulateViewport(390, 844))
	p.Await(`[...document.querySelectorAll(".boss-road span")].every((name) =>
		parseFloat(getComputedStyle(name).fontSize) >= 12 && name.offsetWidth <= name.parentElement.offsetWidth)`, "true")
	p.Await(`document.body.innerText.includes("Esc") || document.documentElement.scrollWidth > innerWidth`, "false")

	const forfeits = "function decide() { throw new Error('no idea'); }"
	p.write(forfeits)
	p.click("#save")
	p.shows("#history", script.Hash(forfeits)[:7])
	p.fill(`[name="note"]`, "about my code")
	saveWithNote(me, standStill+"// theirs", "the agent's note")
	p.poll()
	p.shows("#save-news", "while you were editing")
	p.click("#review")
	p.shows("#conflict", "Your agent has saved")
	p.follow("#keep-mine", "review")
	p.shows("h1", "Bronze")
	p.shows(".note", "about my code")
	// The trial arrives after the page, and changes its advice.
	p.shows("#publish", "anyway")
	p.shows("#forfeit", "no idea")
	mustSay(t, me.Get("/api/agent/drafts"), `"note":"the agent's note"`)
}

func TestSavingOutlastsAStuckPollAndALostAnswerAndShowsErrors(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	bad := newNetwork(t, arena)
	p := newOwnerTab(t, arena, "status of 502")
	p.Do(chromedp.EmulateViewport(1280, 800))
	p.logIn(me, "/team", "workbench")
	stuck := make(chan struct{}, 100)
	stickPolls := func(r *http.Request) bool {
		if r.URL.Path == "/team/standing" {
			stuck <- struct{}{}
			<-r.Context().Done()
		}
		return false
	}
	bad.set(stickPolls)
	p.Do(chromedp.Navigate(bad.URL + "/team"))
	p.awaitEditor()
	p.poll()
	<-stuck

	p.write("function decide() {\n  return [;\n}")
	p.click("#save")
	p.shows("#save-state", "Saved, with errors")
	p.Await(`document.querySelector("#contact").textContent`, "") // the poll has not given up yet
	p.Eval("scrollTo(0, 0)")
	p.Await(`document.querySelector(".editor-problems li").getBoundingClientRect().bottom <= innerHeight`, "true")

	bad.set(func(r *http.Request) bool { return stickPolls(r) || r.URL.Path == "/team/draft" })
	p.write(standStill)
	p.click("#save")
	p.shows("#save-news", "502")
	bad.set(stickPolls)
	p.write(chaseBall)
	p.click("#save")
	p.shows("#history", script.Hash(chaseBall)[:7])
	p.warnsBeforeLeaving(false)
	p.shows("#contact", "not answering")

	bad.set(func(r *http.Request) bool { return r.URL.Path == "/team/draft" })
	p.write(standStill)
	p.click("#save")
	p.shows("#save-news", "Your save did arrive")
	p.shows("#save-state", "Saved")
	p.Await(`document.querySelector("#contact").textContent`, "")
}
