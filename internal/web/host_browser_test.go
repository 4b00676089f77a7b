package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
)

func TestAHostHelpsAPupilFromAPhoneByKeyboard(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	li, me := arena.NewHost("Ms Li"), arena.NewTeam("Rovers")
	arena.NewTeam(strings.Repeat("W", team.MaxName))
	page := browsertest.Page{T: t, Tab: browsertest.Chromium(t)}
	page.Do(chromedp.EmulateViewport(360, 700))
	press := func(keys string) { page.Do(chromedp.KeyEvent(keys)) }
	arrive := func(name string) {
		t.Helper()
		page.Do(chromedp.WaitReady(chromedp.CSS(`[data-page="` + name + `"] .footer`)))
		page.Await(`document.readyState`, "complete")
		page.Eval(`window.$ = (selector) => document.querySelector(selector), window.confirm = () => true, 0`)
		page.Await(`document.documentElement.scrollWidth <= innerWidth`, "true")
	}
	tabTo := func(selector string) {
		t.Helper()
		for presses := 0; page.Eval(`document.activeElement.matches("`+selector+`")`) != "true"; presses++ {
			if press(kb.Tab); presses > 40 {
				t.Fatalf("Tab does not reach %s", selector)
			}
		}
	}

	page.Do(chromedp.Navigate(arena.URL + "/host"))
	arrive("host-login")
	tabTo("#name")
	press(li.Name + kb.Tab + li.Password + kb.Enter)
	arrive("host-class")
	tabTo("#find")
	press("rov")
	page.Await(`$("tbody").rows.length`, "1")
	me.Save("function decide( {")
	page.Await(`$("[data-status]").dataset.status + " " + $("tbody").rows.length`, "broken 1")
	tabTo("a.plate")
	press(kb.Enter)
	arrive("host-team")
	tabTo("#reset-password")
	press(kb.Enter)
	arrive("host-cards")
	page.Do(chromedp.Reload())
	arrive("host-cards")
	me.Password = page.Eval(`$(".password").textContent`)
	me.Owner()

	// A time is typed in the host's own zone, and an open page learns when the freeze has begun.
	page.Do(chromedp.Navigate(arena.URL + "/host/settings"))
	arrive("host-settings")
	at := time.Now().Add(48 * time.Hour).Truncate(time.Minute)
	page.Eval(fmt.Sprintf(`$("#local-time").valueAsNumber = %d - 60000 * new Date(%[1]d).getTimezoneOffset()`, at.UnixMilli()))
	tabTo("#freeze-at button")
	press(kb.Enter)
	page.Do(chromedp.WaitReady(chromedp.CSS("#lift")))
	if now, err := arena.Operator.Settings(t.Context()); err != nil || !now.FreezeAt.Equal(at) {
		t.Fatalf("the freeze is at %v, want %v: %v", now.FreezeAt, at, err)
	}
	if err := arena.Operator.Configure(t.Context(), host.Actor{}, host.Edit{FreezeAt: new(time.Now().Add(2 * time.Second))}); err != nil {
		t.Fatal(err)
	}
	page.Do(chromedp.Navigate(arena.URL + "/login"))
	page.Await(`document.querySelector("#frozen strong")?.textContent`, "Publishing is frozen.")
}
