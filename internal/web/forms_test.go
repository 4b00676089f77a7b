package web_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

const (
	standStill = "function decide() { return { orders: [] }; }\n"
	chaseBall  = `function decide({ ball }) {
  const { side, player } = ball.owner ?? {};
  return { orders: [side === "me" ? { player, kick: { x: 60, y: 23, power: 1 } } : { player: 4, move: ball.pos }] };
}
`
)

// withoutOfficialMatches leaves the queue unplayed, which saves the CPU of tests that do not need it.
func withoutOfficialMatches(config *server.Config) { config.Workers = 0 }

// submit posts a form with alternating names and values.
func submit(c servertest.Client, path string, fields ...string) servertest.Reply {
	c.T.Helper()
	values := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		values.Set(fields[i], fields[i+1])
	}
	return c.Do(http.MethodPost, path, values)
}

// loggedIn returns a client with the cookie that a reply set.
func loggedIn(c servertest.Client, reply servertest.Reply) servertest.Client {
	cookie, _, _ := strings.Cut(reply.Header.Get("Set-Cookie"), ";")
	return c.With("Cookie", cookie)
}

func mustSay(t *testing.T, reply servertest.Reply, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(reply.Body), text) {
			t.Errorf("the page does not say %q:\n%s", text, reply.Body)
		}
	}
}

func mustNotSay(t *testing.T, reply servertest.Reply, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(html.UnescapeString(reply.Body), text) {
			t.Errorf("the page says %q:\n%s", text, reply.Body)
		}
	}
}

// capture returns the first group of a pattern in a page.
func capture(t *testing.T, reply servertest.Reply, pattern string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(reply.Body)
	if found == nil {
		t.Fatalf("nothing matches %s:\n%s", pattern, reply.Body)
	}
	return html.UnescapeString(found[1])
}

func draftOf(agent servertest.Team) apitypes.Draft {
	agent.T.Helper()
	return servertest.Decode[apitypes.Draft](agent.Get("/api/agent/draft"))
}

func saveWithNote(agent servertest.Team, code, note string) string {
	agent.T.Helper()
	return servertest.Decode[apitypes.Saved](agent.Do(http.MethodPut, "/api/agent/draft", apitypes.SaveRequest{Code: &code, Note: note})).Hash
}

// liveVersion is 0 before the first publish.
func liveVersion(agent servertest.Team) int {
	agent.T.Helper()
	if number := agent.Status().ActiveVersion; number != nil {
		return *number
	}
	return 0
}
