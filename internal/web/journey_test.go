package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
)

// ownerTab is a browser on the site. Its methods wait for what they need.
type ownerTab struct {
	browsertest.Page
	arena *servertest.Arena
}

func newOwnerTab(t *testing.T, arena *servertest.Arena, expectedErrors ...string) ownerTab {
	tab := ownerTab{browsertest.Page{T: t, Tab: browsertest.Chromium(t, expectedErrors...)}, arena}
	tab.Do(chromedp.EmulateViewport(1280, 900))
	return tab
}

func (p ownerTab) open(path string) {
	p.T.Helper()
	p.Do(chromedp.Navigate(p.arena.URL + strings.TrimPrefix(path, p.arena.URL)))
}

func (p ownerTab) click(selector string) {
	p.T.Helper()
	p.Do(chromedp.Click(chromedp.CSS(selector)))
}

// follow clicks something that leads to another page.
func (p ownerTab) follow(selector, page string) {
	p.T.Helper()
	p.Eval(`document.body.dataset.page = ""`)
	p.click(selector)
	p.Do(chromedp.WaitReady(chromedp.CSS(fmt.Sprintf("body[data-page=%s]", page))))
	p.Await("document.readyState", "complete")
}

func (p ownerTab) insert(text string) {
	p.T.Helper()
	if _, err := chromedp.Call(p.Tab, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		p.T.Fatal(err)
	}
}

func (p ownerTab) fill(selector, text string) {
	p.T.Helper()
	p.click(selector)
	p.insert(text)
}

func (p ownerTab) shows(selector, text string) {
	p.T.Helper()
	p.Await(fmt.Sprintf(`((shown) => shown.includes(%q) || shown)(document.querySelector(%q)?.textContent ?? "absent")`, text, selector), "true")
}

func (p ownerTab) awaitEditor() {
	p.T.Helper()
	p.Await(`document.querySelector("#draft[data-ready]") !== null`, "true")
}

// write replaces the code, in CodeMirror or, in a binary built without it, in the textarea.
func (p ownerTab) write(code string) {
	p.T.Helper()
	p.awaitEditor()
	p.Eval(`(document.querySelector(".cm-content") ?? document.querySelector("#code")).focus()`)
	p.Do(chromedp.KeyEvent("a", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.insert(code)
	p.Await(`document.querySelector("#code").value`, code)
}

func (p ownerTab) logIn(me servertest.Team, path, page string) {
	p.T.Helper()
	p.open(path)
	p.fill("#name", me.Name)
	p.fill("#password", me.Password)
	p.follow(`[action="/login"] button`, page)
}

func (p ownerTab) replayAdvances(viewer string) {
	p.T.Helper()
	p.Await(fmt.Sprintf(`document.querySelector(%q)?.dataset.tick > 3`, viewer), "true")
}

func (p ownerTab) warnsBeforeLeaving(want bool) {
	p.T.Helper()
	p.Await(`!dispatchEvent(new Event("beforeunload", { cancelable: true }))`, fmt.Sprint(want))
}

func TestAnOwnerSignsUpEditsSimulatesPublishesRollsBackAndResetsTheKey(t *testing.T) {
	arena := servertest.Start(t)
	p := newOwnerTab(t, arena, "status of 429") // Compare may be pressed within the simulation's cooldown
	p.open("/")
	p.replayAdvances("[data-viewer]")
	p.click(".to-dark")
	p.follow(`.hero [href="/signup"]`, "signup")
	p.Await("document.documentElement.dataset.theme", "dark")
	p.fill("#name", "浏览器 FC")
	p.fill("#password", goodPassword)
	p.follow(`[action="/signup"] button`, "key")
	p.click(`[data-copy="prompt"]`)
	p.shows(`[data-copy="prompt"]`, "Copied")
	agent := arena.As(team.Credentials{Key: p.Eval(`document.querySelector("#key").textContent`)})
	p.follow(`main [href="/team"]`, "workbench")

	p.write("function decide() {\n  return [;\n}")
	p.shows(".editor-problems", "Line 2")
	p.warnsBeforeLeaving(true)
	p.write(chaseBall)
	p.Await(`document.querySelector(".editor-problems").childElementCount`, "0")
	p.Do(chromedp.KeyEvent("s", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.shows("#history", script.Hash(chaseBall)[:7])
	p.warnsBeforeLeaving(false)

	p.click("#simulate")
	p.shows("#result", "Mittens")
	p.replayAdvances("#replay")
	p.follow("#review", "review")
	p.replayAdvances("#trial [data-viewer]")
	p.follow("#publish", "workbench")
	p.shows("#live-version", "v1")

	p.write(standStill)
	p.fill(`[name="note"]`, "park the bus")
	p.follow("#review", "review")
	p.shows(".note", "park the bus")
	p.shows(".diff .insert", "orders: []")
	p.click("#compare")
	servertest.Eventually(t, "the comparison ends", func() bool {
		return p.Eval(`document.querySelector(".verdict") !== null`) == "true"
	})
	p.shows("#comparison", "with 95% confidence")
	p.follow("#publish", "workbench")
	p.shows("#live-version", "v2")
	p.awaitEditor()
	p.follow(`#versions button[value="1"]`, "workbench")
	p.shows("#live-version", "v1")
	if status := agent.Status(); *status.ActiveVersion != 1 || status.Versions[0].Hash != script.Hash(chaseBall) || status.Versions[1].Hash != script.Hash(standStill) {
		t.Errorf("the team is %+v", status)
	}

	p.open("/team/settings")
	p.Eval(`window.confirm = () => true`)
	p.follow("#reset-key", "key")
	agent.Get("/api/agent/team").Expect(http.StatusUnauthorized)
	arena.As(team.Credentials{Key: p.Eval(`document.querySelector("#key").textContent`)}).
		Get("/api/agent/team").Expect(http.StatusOK)
}

func TestCompareWaitsOutACooldownButExplainsALongWait(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	me.Publish(standStill)
	p := newOwnerTab(t, arena, "status of 429")
	p.logIn(me, "/team/review/"+me.Save(chaseBall), "review")
	p.replayAdvances("#trial [data-viewer]")
	raw := storetest.Raw(t, arena.Data)
	defer raw.Close()
	compareWithin := func(cooldown time.Duration) {
		t.Helper()
		until := time.Now().Add(cooldown).UnixMilli()
		if _, err := raw.Exec(fmt.Sprint("UPDATE quotas SET cooldown_until = ", until)); err != nil {
			t.Fatal(err)
		}
		p.Eval(`document.querySelector("#compare").click()`)
	}

	label := p.Eval(`document.querySelector("#compare").textContent`)
	compareWithin(time.Hour)
	p.Await(`document.querySelector("#comparison [role=alert]")?.dataset.code`, "cooldown")
	p.shows("#compare:enabled", label)
	compareWithin(quota.Cooldown)
	p.Await(`document.querySelector("#comparison").dataset.status !== ""`, "true")
}

func TestTheOpenPageKeepsUpWithAnAgentAndLosesNoEdit(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	p := newOwnerTab(t, arena, "status of 409", "status of 401")
	p.logIn(me, "/team", "workbench")
	const code = `document.querySelector("#code").value`

	me.Save("\n" + asSubmitted(chaseBall))
	p.Await(code, "\n"+chaseBall)
	p.shows("#save-news", "A newer draft was saved")
	p.warnsBeforeLeaving(false)

	mine, theirs := standStill+"// mine", standStill+"// theirs"
	p.write(mine)
	me.Save(theirs)
	p.shows("#save-news", "while you were editing")
	p.click("#save")
	p.shows("#conflict .delete", "// theirs")
	p.click("#take-theirs")
	p.Await(code, theirs)
	p.shows("#history", script.Hash(mine)[:7])

	p.write(mine + " again")
	me.Save(theirs + " again")
	p.click("#save")
	p.shows("#conflict .delete", "// theirs again")
	p.click("#keep-mine")
	p.warnsBeforeLeaving(false)
	if got := draftOf(me).Code; got != mine+" again" {
		t.Errorf("the draft is %q", got)
	}

	submit(me.Owner(), "/team/password", "current", me.Password, "password", goodPassword).Expect(http.StatusSeeOther)
	p.write(chaseBall)
	p.click("#save")
	p.shows("#save-news", "You are logged out")
	p.Await(code, chaseBall)
	p.warnsBeforeLeaving(true)
}

func TestMarkupInANameNoteLogOrErrorStaysText(t *testing.T) {
	const markup = `"></textarea></title><script>x()</script><img src=x>`
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam(markup)
	me.Publish(standStill)
	hash := saveWithNote(me, fmt.Sprintf("function decide() {\n  console.log('log%[1]s');\n  throw new Error('error%[1]s');\n}", markup), "note"+markup)
	p := newOwnerTab(t, arena)
	staysText := func(shown map[string]string) {
		t.Helper()
		for selector, text := range shown {
			p.shows(selector, text)
		}
		p.Await(`document.querySelectorAll('body script, img[src="x"]').length`, "0")
	}

	p.logIn(me, "/team/review/"+hash, "review")
	staysText(map[string]string{
		".eyebrow": markup, ".note": "note" + markup, "#forfeit": "error" + markup, ".diff": "log" + markup,
	})

	p.open("/team")
	p.awaitEditor()
	p.click("#simulate")
	p.shows("#result", "Mittens")
	staysText(map[string]string{
		"title": markup, "h1": markup, "#history": "note" + markup, "#forfeit": "error" + markup,
		".bot-logs": "log" + markup, ".viewer-scoreboard": markup,
	})
	// The forfeit has put the cursor on its line.
	p.insert("/*here*/")
	p.Await(`document.querySelector("#code").value.split("\n").findIndex((line) => line.includes("/*here*/")) + 1`, "3")
	p.click("#save")
	p.warnsBeforeLeaving(false)

	p.follow(`#result .outcome a`, "match")
	p.Await(`document.querySelector("[data-viewer]").dataset.state`, "ready")
	p.Do(chromedp.KeyEvent("d"))
	staysText(map[string]string{
		"title": markup, "h1": markup, ".viewer-forfeit": "error" + markup,
		".viewer-aside .viewer-logs": "log" + markup,
	})
	p.Await(`document.querySelector('[property="og:title"]').content.startsWith(`+fmt.Sprintf("%q", markup)+`)`, "true")
}
