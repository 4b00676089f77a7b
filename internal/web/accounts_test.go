package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/team"
)

const (
	keyPattern   = `id="key">(fk_\w+)<`
	goodPassword = "correct horse"
)

func TestSigningUpShowsTheKeyOnceAndLogsIn(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	reply := submit(arena.Client, "/signup", "name", "北京 United", "password", goodPassword).Expect(http.StatusOK)
	key := capture(t, reply, keyPattern)
	if name := arena.As(team.Credentials{Key: key}).Status().Name; name != "北京 United" {
		t.Errorf("the key is that of %q", name)
	}
	mustSay(t, reply, arena.URL+"/llms.txt", "Bearer "+key, arena.URL+"/mcp")
	if got := reply.Header.Get("Cache-Control"); got != "no-store" {
		t.Errorf("Cache-Control is %q", got)
	}
	cookie, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure {
		t.Errorf("over plain HTTP the cookie is %v (%v)", cookie, err)
	}
	for _, path := range []string{"/team", "/team/settings"} {
		mustNotSay(t, loggedIn(arena.Client, reply).Get(path).Expect(http.StatusOK), key)
	}
}

func TestARefusedSignUpHasItsTrueStatusAndKeepsTheName(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	arena.NewTeam("Taken")
	mustSay(t, submit(arena.Client, "/signup", "name", "TAKEN", "password", goodPassword).Expect(http.StatusConflict),
		`value="TAKEN"`, "is taken")
	mustSay(t, submit(arena.Client, "/signup", "name", "Free", "password", "short").Expect(http.StatusBadRequest),
		`value="Free"`, "A password must")
	submit(arena.Client, "/signup", "password", goodPassword).Expect(http.StatusBadRequest)
}

var byClassCode = settings.Flags{SignUp: settings.SignUpByCode, JoinCode: "class-7"}

func TestSignUpCanNeedACodeOrBeClosed(t *testing.T) {
	byCode := servertest.Start(t, withoutOfficialMatches, func(c *server.Config) { c.Flags = byClassCode })
	mustSay(t, byCode.Get("/signup"), `name="code"`)
	mustNotSay(t, byCode.Get("/signup"), "class-7")
	mustSay(t, submit(byCode.Client, "/signup", "name", "A", "password", goodPassword, "code", "class-8").Expect(http.StatusForbidden), "join code is wrong")
	submit(byCode.Client, "/signup", "name", "A", "password", goodPassword, "code", "class-7").Expect(http.StatusOK)

	closed := servertest.Start(t, withoutOfficialMatches, func(c *server.Config) {
		c.Flags.SignUp = settings.SignUpClosed
	})
	mustNotSay(t, closed.Get("/signup").Expect(http.StatusOK), `name="password"`)
	mustNotSay(t, closed.Get("/"), `href="/signup"`)
	mustSay(t, submit(closed.Client, "/signup", "name", "A", "password", goodPassword).Expect(http.StatusForbidden),
		"Sign-up is closed")
}

func TestLoggingInReturnsToThePageAskedForAndNeverToAnotherSite(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	review := strings.TrimPrefix(me.Status().Draft.ReviewURL, arena.URL)
	login := arena.Get(arena.Get(review).Expect(http.StatusSeeOther).Header.Get("Location"))
	asked := capture(t, login, `(?s)action="/login">.*?name="next" value="([^"]*)"`)

	for next, want := range map[string]string{
		asked: review, "": "/team", "https://other.example/": "/team",
		"//other.example": "/team", `/\other.example`: "/team",
		"/\t/other.example": "/team", `/a/../\other.example`: "/team", "javascript:alert(1)": "/team",
	} {
		reply := submit(arena.Client, "/login", "name", me.Name, "password", me.Password, "next", next).
			Expect(http.StatusSeeOther)
		if got := reply.Header.Get("Location"); got != want {
			t.Errorf("next=%q leads to %q, want %q", next, got, want)
		}
	}
}

func TestGuessingIsThrottledWithoutLockingOutTheClass(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	target, classmate := arena.NewTeam("Target"), arena.NewTeam("Classmate")
	guess := func() servertest.Reply {
		return submit(arena.Client, "/login", "name", target.Name, "password", "not it at all")
	}
	reply := guess().Expect(http.StatusUnauthorized)
	for i := 0; i < 30 && reply.Status == http.StatusUnauthorized; i++ {
		reply = guess()
	}
	if reply.Expect(http.StatusTooManyRequests).Header.Get("Retry-After") == "" {
		t.Error("the refusal has no Retry-After")
	}
	mustSay(t, reply, "Too many wrong passwords")
	classmate.Owner().Get("/team").Expect(http.StatusOK)
}

func TestGuessingTheJoinCodeIsThrottled(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches, func(c *server.Config) { c.Flags = byClassCode })
	guess := func() servertest.Reply {
		return submit(arena.Client, "/signup", "name", "A", "password", goodPassword, "code", "x")
	}
	reply := guess()
	for i := 0; i < 2000 && reply.Status == http.StatusForbidden; i++ {
		reply = guess()
	}
	mustSay(t, reply.Expect(http.StatusTooManyRequests), "Too many sign-ups")
}

func TestLoggingOutAndChangingThePasswordEndLogins(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	here, elsewhere := me.Owner(), me.Owner()
	submit(here, "/team/password", "current", "not it at all", "password", goodPassword).Expect(http.StatusUnauthorized)
	elsewhere.Get("/team").Expect(http.StatusOK)

	here = loggedIn(here, submit(here, "/team/password", "current", me.Password, "password", goodPassword).Expect(http.StatusSeeOther))
	here.Get("/team").Expect(http.StatusOK)
	elsewhere.Get("/team").Expect(http.StatusSeeOther)
	submit(arena.Client, "/login", "name", me.Name, "password", me.Password).Expect(http.StatusUnauthorized)
	submit(arena.Client, "/login", "name", me.Name, "password", goodPassword).Expect(http.StatusSeeOther)

	submit(here, "/logout").Expect(http.StatusSeeOther)
	here.Get("/team").Expect(http.StatusSeeOther)
}

func TestFormsFromAnotherOriginAreRefused(t *testing.T) {
	const public = "https://arena.example"
	arena := servertest.Start(t, withoutOfficialMatches, func(c *server.Config) { c.PublicURL = public })
	me := arena.NewTeam("Rovers")
	owner, hash := me.Owner(), me.Save(standStill)
	for _, stranger := range []servertest.Client{
		owner.With("Origin", "https://other.example"), owner.With("Sec-Fetch-Site", "cross-site"),
		owner.With("Sec-Fetch-Site", "same-site"),
	} {
		for _, path := range []string{"/team/publish", "/team/key/reset", "/team/draft", "/logout", "/login", "/signup"} {
			mustSay(t, submit(stranger, path, "hash", hash, "code", "x").Expect(http.StatusForbidden), "another site")
		}
	}
	if liveVersion(me) != 0 || draftOf(me).Hash != hash {
		t.Error("a form from another origin changed the team")
	}

	// Behind a proxy, the Host header is not the origin.
	submit(owner.With("Origin", public), "/team/publish", "hash", hash).Expect(http.StatusSeeOther)
	if cookie := submit(arena.Client, "/login", "name", me.Name, "password", me.Password).Header.Get("Set-Cookie"); !strings.Contains(cookie, "Secure") {
		t.Errorf("with an https address the cookie is %s", cookie)
	}
}

func TestAFormThatIsNotTextIsRefusedOnEveryDatabase(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		owner := arena.NewTeam("Rovers").Owner()
		for _, bad := range []string{"a\x00b", "a\xffb"} {
			for path, field := range map[string]string{
				"/login": "name", "/signup": "name", "/team/publish": "hash", "/team/restore": "hash", "/team/draft": "baseHash", "/team/simulate": "opponent",
			} {
				if reply := submit(owner, path, "code", standStill, field, bad); reply.Status/100 != 4 {
					t.Errorf("%s with %s=%q: %d", path, field, bad, reply.Status)
				}
			}
		}
		mustSay(t, submit(owner, "/team/publish", "hash", "a\x00b").Expect(http.StatusBadRequest), "not text")
		mustSay(t, owner.Do(http.MethodGet, "/teams/a%ffb", nil).Expect(http.StatusBadRequest), "not text")
		owner.With("Content-Type", "application/x-www-form-urlencoded").
			Do(http.MethodPost, "/login", "name=%zz").Expect(http.StatusBadRequest)
		owner.Do(http.MethodPost, "/team/draft", url.Values{"code": {strings.Repeat("x", 300_000)}}).
			Expect(http.StatusRequestEntityTooLarge)
	})
}
