package web_test

import (
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/web"
)

// logged returns the host's log in English, oldest first.
func logged(t *testing.T, arena *servertest.Arena) (lines []string) {
	t.Helper()
	entries, err := arena.Operator.Entries(t.Context(), "", 0, 1000)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range slices.Backward(entries) {
		lines = append(lines, entry.Host+": "+entry.What.In("en"))
	}
	return lines
}

func TestOnlyAHostsLoginOpensAnyRouteUnderHost(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	teacher, me := arena.Host(), arena.NewTeam("Ms Li")
	owner := me.Owner()
	_, teamToken, _ := strings.Cut(owner.Header.Get("Cookie"), "=")
	_, hostToken, _ := strings.Cut(teacher.Header.Get("Cookie"), "=")
	outsiders := map[string]servertest.Client{
		"nobody": arena.Client, "a key": me.Client, "a team's login": owner,
		"a team's login in the host's cookie": arena.With("Cookie", "arena_host="+teamToken),
		"a key in the host's cookie":          arena.With("Cookie", "arena_host="+me.Key),
	}
	doors := map[string]int{
		"GET /host/login": http.StatusOK, "POST /host/login": http.StatusUnauthorized,
		"GET /host/setup": http.StatusForbidden, "POST /host/setup": http.StatusForbidden,
	}
	before, walked := logged(t, arena), 0
	for _, pattern := range web.Patterns() {
		if !strings.Contains(pattern, "/host") {
			continue
		}
		walked++
		method, path, _ := strings.Cut(pattern, " ")
		path = regexp.MustCompile(`\{.*?\}`).ReplaceAllString(strings.TrimSuffix(path, "{$}"), me.ID)
		for who, outsider := range outsiders {
			var reply servertest.Reply
			want := http.StatusUnauthorized
			if method == http.MethodGet {
				reply, want = outsider.Get(path), http.StatusSeeOther
			} else {
				reply = submit(outsider, path, "name", me.Name, "password", me.Password, "token", me.Key)
			}
			if status, isDoor := doors[pattern]; isDoor {
				want = status
			}
			toLogin := strings.HasPrefix(reply.Header.Get("Location"), "/host/login?")
			if reply.Status != want || toLogin != (want == http.StatusSeeOther) ||
				reply.Header.Get("Set-Cookie") != "" {
				t.Errorf("%s answers %s with %d, want %d: %v", pattern, who, reply.Status, want, reply.Header)
			}
		}
		if method == http.MethodPost {
			submit(teacher.With("Sec-Fetch-Site", "cross-site"), path).Expect(http.StatusForbidden)
		}
	}
	if after := logged(t, arena); walked <= len(doors) || !slices.Equal(before, after) {
		t.Errorf("%d routes were walked, and the log became %q", walked, after)
	}

	teacher.Get("/host/log").Expect(http.StatusOK)
	arena.With("Cookie", "arena_login="+hostToken).Get("/team").Expect(http.StatusSeeOther)
	arena.With("Authorization", "Bearer "+hostToken).Get("/api/agent/team").Expect(http.StatusUnauthorized)
}

func TestTheInvitationCreatesOneHostAndMayBeSentTwice(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		links := make(chan string, 1)
		arena := servertest.Start(t, withoutOfficialMatches, func(c *server.Config) {
			c.Data, c.Invite = where, func(_ net.Addr, path string) { links <- path }
		})
		link := <-links
		token := capture(t, arena.Get(link).Expect(http.StatusOK), `name="token" value="(\w+)"`)
		accept := func(name, password string) servertest.Reply {
			return submit(arena.Client, "/host/setup", "token", token, "name", name, "password", password)
		}
		mustSay(t, accept("李老师", "short").Expect(http.StatusBadRequest), `value="李老师"`)
		for range 2 {
			teacher := loggedIn(arena.Client, accept("李老师", "a long password").Expect(http.StatusSeeOther))
			mustSay(t, teacher.Get("/host/log"), "Created the host “李老师”")
		}
		accept("A pupil", "a long password").Expect(http.StatusForbidden)
		accept("李老师", "another password").Expect(http.StatusForbidden)
		mustSay(t, arena.Get(link).Expect(http.StatusForbidden), "has been used")
		if again, err := arena.Hosts.Invite(t.Context()); again != "" || err != nil || len(logged(t, arena)) != 1 {
			t.Errorf("a second invitation is %q, %v; the log is %q", again, err, logged(t, arena))
		}
	})
}

func TestANewHostPasswordEndsEveryLogin(t *testing.T) {
	servertest.Each(t, func(_ *testing.T, arena *servertest.Arena) {
		li := arena.NewHost("Ms Li")
		laptop, phone := arena.AsHost(li), arena.AsHost(host.Credentials{
			Name: " ms  li", Password: strings.ToUpper(li.Password),
		})
		submit(laptop, "/host/password", "current", "not that", "password", "a new password").
			Expect(http.StatusUnauthorized)
		changed := submit(laptop, "/host/password", "current", li.Password, "password", "a new password")
		renewed := loggedIn(arena.Client, changed.Expect(http.StatusSeeOther))
		laptop.Get("/host/log").Expect(http.StatusSeeOther)
		phone.Get("/host/log").Expect(http.StatusSeeOther)
		renewed.Get("/host/log").Expect(http.StatusOK)
		submit(arena.Client, "/host/login", "name", li.Name, "password", li.Password).Expect(http.StatusUnauthorized)

		submit(renewed, "/host/logout").Expect(http.StatusSeeOther)
		renewed.Get("/host/log").Expect(http.StatusSeeOther)
		arena.AsHost(host.Credentials{Name: li.Name, Password: "a new password"})
	})
}

func TestGuessesAtAHostAreThrottledWhetherOrNotItExists(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	li := arena.NewHost("Ms Li")
	for name, password := range map[string]string{"Ms Li": "a guess", "Mr Wu": li.Password} {
		for range 10 {
			submit(arena.Client, "/host/login", "name", name, "password", password).Expect(http.StatusUnauthorized)
		}
		submit(arena.Client, "/host/login", "name", name, "password", password).Expect(http.StatusTooManyRequests)
	}
}
