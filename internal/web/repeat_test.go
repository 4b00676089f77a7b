package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/team"
)

// network stands between a browser and the arena. Its fault, if one is set, gets each request after the arena has
// answered it, and reports whether the answer is lost.
type network struct {
	URL   string
	fault atomic.Pointer[func(*http.Request) (lost bool)]
}

func newNetwork(t *testing.T, arena *servertest.Arena) *network {
	n := &network{}
	target, _ := url.Parse(arena.URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ModifyResponse = func(reply *http.Response) error {
		if fault := n.fault.Load(); fault != nil && (*fault)(reply.Request) {
			return http.ErrAbortHandler
		}
		return nil
	}
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	n.URL = server.URL
	return n
}

func (n *network) set(fault func(*http.Request) bool) { n.fault.Store(&fault) }

func cookieOf(reply servertest.Reply, name string) string {
	for _, cookie := range (&http.Response{Header: reply.Header}).Cookies() {
		if cookie.Name == name {
			return cookie.Value
		}
	}
	return ""
}

func TestAFormThatIsSentTwiceActsOnce(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		const newKey, ticket = "arena_new_key", `name="ticket" value="(\w+)"`
		// twice sends a form two times at once and then again, and expects one outcome.
		twice := func(c servertest.Client, path string, fields ...string) servertest.Reply {
			t.Helper()
			var replies [3]servertest.Reply
			var both sync.WaitGroup
			for i := range 2 {
				both.Go(func() { replies[i] = submit(c, path, fields...) })
			}
			both.Wait()
			replies[2] = submit(c, path, fields...)
			for _, reply := range replies {
				if reply.Expect(http.StatusSeeOther).Header.Get("Location") != replies[0].Header.Get("Location") ||
					cookieOf(reply, newKey) != cookieOf(replies[0], newKey) {
					t.Errorf("%s answered %v, and then %v", path, replies[0].Header, reply.Header)
				}
			}
			return replies[2]
		}

		signUp := []string{
			"name", "Rovers", "password", goodPassword, "ticket", capture(t, arena.Get("/signup"), ticket),
		}
		created := twice(arena.Client, "/signup", signUp...)
		owner, me := loggedIn(arena.Client, created), arena.As(team.Credentials{Key: cookieOf(created, newKey)})
		submit(arena.Client, "/signup", append(signUp, "password", "another password")...).Expect(http.StatusConflict)
		submit(arena.Client, "/signup", append(signUp, "ticket", "another")...).Expect(http.StatusConflict)

		base, theirs := draftOf(me).Hash, me.Save(standStill)
		twice(owner, "/team/draft", "code", chaseBall, "baseHash", base, "replace", theirs)
		live := capture(t, owner.Get("/team/review/"+theirs), `name="live" value="(\d+)"`)
		mustSay(t, owner.Get(twice(owner, "/team/publish", "hash", theirs, "live", live).Header.Get("Location")),
			"Version 1 is live")

		resetForm := func() []string {
			page := owner.Get("/team/settings")
			return []string{"ticket", capture(t, page, ticket), "replaces", capture(t, page, `name="replaces" value="(\w+)"`)}
		}
		first := resetForm()
		second := cookieOf(twice(owner, "/team/key/reset", first...), newKey)
		third := cookieOf(twice(owner, "/team/key/reset", resetForm()...), newKey)
		submit(owner, "/team/key/reset", first...).Expect(http.StatusConflict)
		for key, status := range map[string]int{me.Key: http.StatusUnauthorized, second: http.StatusUnauthorized, third: http.StatusOK} {
			arena.As(team.Credentials{Key: key}).Get("/api/agent/team").Expect(status)
		}

		// The page shows a key only while it works, and only to its team.
		keyPage := func(login, key string) servertest.Reply {
			return arena.With("Cookie", "arena_login="+login+"; "+newKey+"="+key).Get("/team/key").Expect(http.StatusOK)
		}
		mustSay(t, keyPage(cookieOf(created, "arena_login"), third), third)
		mustNotSay(t, keyPage(cookieOf(created, "arena_login"), second), "fk_")
		mustNotSay(t, keyPage(cookieOf(submit(arena.Client, "/signup", "name", "Rival", "password", goodPassword), "arena_login"), third), "fk_")

		released := capture(t, submit(owner, "/team/key/reset").Expect(http.StatusOK), keyPattern)
		arena.As(team.Credentials{Key: released}).Get("/api/agent/team").Expect(http.StatusOK)
	})
}

func TestTheSwitchesWorkAfterAnyRefusedForm(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	for path, want := range map[string]string{
		"/signup": "/signup", "/login": "/login?next=%2Fteam", "/team/password": "/team/settings",
		"/team/simulate": "/team?league=silver",
		"/team/draft":    "/team?league=silver", "/team/publish": "/",
		"/team/rollback": "/", "/team/matches/none/play-on": "/",
	} {
		// A form that is refused twice running comes from its own action.
		refused := submit(owner.With("Referer", arena.URL+path), path, "code", standStill,
			"league", "silver", "note", strings.Repeat("x", team.MaxNote+1))
		switched := submit(owner, "/preferences", "lang", "zh", "next", capture(t, refused, `name="next" value="([^"]*)"`))
		if got := switched.Header.Get("Location"); got != want {
			t.Errorf("after %s the switch leads to %s", path, got)
		}
	}
}

func TestAKeySurvivesADoubleClickAReloadBackAndASwitchOfLanguage(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	slow := newNetwork(t, arena)
	slow.set(func(r *http.Request) bool {
		if r.Method == http.MethodPost {
			time.Sleep(300 * time.Millisecond)
		}
		return false
	})
	p := newOwnerTab(t, arena, "status of 409")
	leave := func(script, page string) {
		t.Helper()
		p.Eval(`void (window.left = true, onpageshow = () => { window.left = false }, setTimeout(() => { ` + script + ` }))`)
		// Back may bring a page out of the browser's memory, as it was left.
		servertest.Eventually(t, script+" leads to "+page, func() bool {
			arrived, _ := chromedp.Run(p.Tab, chromedp.Evaluate[bool](`!window.left && document.readyState === "complete" && location.pathname.endsWith("/`+page+`")`))
			return arrived
		})
	}
	doubleClick := func(selector, page string) {
		t.Helper()
		leave(`const press = () => document.querySelector('`+selector+`').click(); press(); setTimeout(press, 200)`, page)
	}
	const shownKey = `document.querySelector("#key")?.textContent`

	p.Do(chromedp.Navigate(slow.URL + "/signup"))
	p.fill("#name", "Mittens")
	p.fill("#password", goodPassword)
	p.follow(`[action="/signup"] button`, "signup")
	p.shows(".notice", "the name of a boss")
	p.Eval(`document.querySelector("#name").value = "Rovers"`)
	p.fill("#password", goodPassword)
	doubleClick(`[action="/signup"] button`, "key")
	key := p.Eval(shownKey)
	leave("location.reload()", "key")
	p.follow(`main [href="/team"]`, "workbench")
	leave("history.back()", "key")
	p.Await(shownKey, key)
	leave("history.back()", "signup")
	arena.As(team.Credentials{Key: key}).Get("/api/agent/team").Expect(http.StatusOK)

	p.Do(chromedp.Navigate(slow.URL + "/team/settings"))
	p.fill("#current", goodPassword)
	p.fill("#password", "another horse")
	doubleClick(`[action="/team/password"] button`, "settings")
	p.shows(".notice", "The password is changed")
	p.Eval(`window.confirm = () => true`)
	doubleClick("#reset-key", "key")
	key = p.Eval(shownKey)
	leave("location.reload()", "key")
	p.follow(`[name="lang"]`, "key")
	p.shows("h1", "新密钥")
	p.Await(shownKey, key)
	arena.As(team.Credentials{Key: key}).Get("/api/agent/team").Expect(http.StatusOK)
}
