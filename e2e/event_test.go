//go:build linux

package e2e

import (
	"bufio"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/creack/pty"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
)

// serveOnATerminal starts a server as a teacher does, and returns the link that it prints for the first host.
func (f folder) serveOnATerminal() (server *process, invitation string) {
	f.t.Helper()
	server = &process{Client: servertest.Client{T: f.t}, command: f.command("serve", "--addr", "127.0.0.1:0")}
	terminal, err := pty.StartWithAttrs(server.command, nil, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL})
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(func() {
		server.kill()
		terminal.Close()
	})
	for lines := bufio.NewScanner(terminal); lines.Scan(); {
		if found := regexp.MustCompile(`(http://\S+)/host/setup\S+`).FindStringSubmatch(lines.Text()); found != nil {
			server.URL = found[1]
			return server, found[0]
		}
	}
	f.t.Fatal("the server printed no link")
	return nil, ""
}

// browser is one tab. Its methods wait for what they need.
type browser struct{ browsertest.Page }

func (b browser) click(selector string) {
	b.T.Helper()
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

func (b browser) press(keys string) {
	b.T.Helper()
	b.Do(chromedp.KeyEvent(keys))
}

func (b browser) reaches(page string) {
	b.T.Helper()
	b.Do(chromedp.WaitReady(chromedp.CSS(fmt.Sprintf("body[data-page=%s]", page))))
	b.Await("document.readyState", "complete")
}

func (b browser) follow(selector, page string) {
	b.T.Helper()
	b.click(selector)
	b.reaches(page)
}

func (b browser) logIn(name, password, page string) {
	b.T.Helper()
	b.click("#name")
	b.press(name + kb.Tab + password + kb.Enter)
	b.reaches(page)
}

func text(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map((found) => found.textContent).join('|')", selector)
}

func TestATeacherRunsASealedKnockoutFromAnEmptyServerInTheBrowser(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, where store.Location) {
		b := browser{browsertest.Page{T: t, Tab: browsertest.Chromium(t)}}
		server, invitation := newFolder(t, where).serveOnATerminal()
		b.Do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(invitation))
		b.logIn("Ms Li", "a long password", "host-class")

		roster, _ := filepath.Abs("../internal/spreadsheet/testdata/libreoffice.xlsx") // the working folder exists
		b.follow(`.host-nav [href="/host/roster"]`, "host-roster")
		b.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{roster}))
		b.follow("#check-file", "host-preview")
		b.follow("#confirm", "host-cards")
		b.Await(text(".team-card h2"), "猛虎|Red Foxes|007|2027")
		var teams []servertest.Team
		for card := range slices.Chunk(strings.Split(b.Eval(text(".team-card :is(h2, .password, .key)")), "|"), 3) {
			teams = append(teams, server.As(team.Credentials{Name: card[0], Password: card[1], Key: card[2]}))
		}

		// Two teams publish bots that give up, one publishes the starter in the browser, and the last is not ready.
		teams[0].Publish("function decide(view) { if (view.tick > 20) throw 1; return [] }")
		teams[2].Publish("function decide(view) { if (view.tick > 40) throw 2; return [] }")
		b.Do(chromedp.Navigate(server.URL + "/login"))
		b.logIn(teams[1].Name, teams[1].Password, "workbench")
		b.Do(chromedp.WaitReady(chromedp.CSS("#draft[data-ready]")))
		b.follow("#review", "review")
		b.follow("#publish", "workbench")

		b.Do(chromedp.Navigate(server.URL + "/host/tournaments"))
		b.follow("#new-tournament", "host-planner")
		b.Await(text("#unpublished li"), "2027")
		b.click("#pairs")
		b.press("1")
		b.Await(text("#match-count"), "4")
		b.click("#sealed")
		b.click("#name")
		b.press("Final" + kb.Enter)
		b.reaches("host-tournament")
		b.Await(text("#seal button"), "Reveal: Semi-finals|Reveal all up to: Final")

		path := strings.TrimPrefix(b.Eval("location.pathname"), "/host")
		onAPhone := func(want string) {
			t.Helper()
			seen := servertest.Decode[apitypes.Tournament](server.Get("/api" + path))
			page := server.Get(path).Expect(http.StatusOK).Body
			got := fmt.Sprintf("%s, round %d, champion %t", seen.Status,
				seen.Round, strings.Contains(page, `id="champion"`))
			if got != want {
				t.Fatalf("a pupil sees %q, want %q", got, want)
			}
		}
		b.follow("#project", "projector")
		b.press("a") // wait at each verdict
		for round, name := range []string{"Semi-finals", "Final"} {
			b.Await(text("#coming:has(#start) h2"), name)
			b.press(kb.Enter)
			b.Await(text("#caption"), name+" · Match 1 · Points 0 – 0")
			b.press("t")
			b.Await(`document.querySelector("#verdict").checkVisibility()`, "true")
			onAPhone(fmt.Sprintf("running, round %d, champion false", round))
			b.press(kb.Enter)
		}
		b.Await(text("#champion bdi"), "Red Foxes")
		onAPhone("finished, round 2, champion true")
	})
}
