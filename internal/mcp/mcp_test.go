package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

type object = map[string]any

var firstBoss = object{"kind": "boss", "key": "wood-1"}

// headers adds to every request, as a client's configuration does.
type headers http.Header

func (h headers) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name, values := range h {
		r.Header[name] = values
	}
	return http.DefaultTransport.RoundTrip(r)
}

func dial(t *testing.T, as servertest.Client) (*sdk.ClientSession, error) {
	transport := &sdk.StreamableClientTransport{
		Endpoint: as.URL + "/mcp", HTTPClient: &http.Client{Transport: headers(as.Header)},
	}
	return sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
}

type session struct {
	t *testing.T
	*sdk.ClientSession
}

func connect(t *testing.T, as servertest.Client) session {
	t.Helper()
	connected, err := dial(t, as)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { connected.Close() })
	return session{t, connected}
}

func (s session) text(wantError bool, name string, arguments any) string {
	s.t.Helper()
	result, err := s.CallTool(s.t.Context(), &sdk.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		s.t.Fatalf("%s: %v", name, err)
	}
	text := result.Content[0].(*sdk.TextContent).Text
	if result.IsError != wantError {
		s.t.Fatalf("%s: isError is %v: %.400s", name, result.IsError, text)
	}
	return text
}

func call[Reply any](s session, name string, arguments any) (reply Reply) {
	s.t.Helper()
	if err := json.Unmarshal([]byte(s.text(false, name, arguments)), &reply); err != nil {
		s.t.Fatalf("%s: %v", name, err)
	}
	return reply
}

func (s session) refusal(code, name string, arguments any) apitypes.Problem {
	s.t.Helper()
	var failure apitypes.Failure
	text := s.text(true, name, arguments)
	if json.Unmarshal([]byte(text), &failure) != nil || failure.Error.Code != code || failure.Error.Message == "" ||
		failure.Error.Hint == "" {
		s.t.Fatalf("%s: want %s with a message and a hint, got %s", name, code, text)
	}
	return failure.Error
}

func TestAnAgentRunsTheWholeLoopAndPublishesNothing(t *testing.T) {
	arena := servertest.Start(t)
	team := arena.NewTeam("Agents")
	s := connect(t, team.Client)

	brief, full := s.text(false, "guide", nil), s.text(false, "guide", object{"full": true})
	if brief != guide.Essentials(locale.English, game.Lowest()) ||
		full != guide.Markdown(locale.English, arena.URL, game.Lowest()) {
		t.Errorf("the guide is %.60q, or in full %.60q", brief, full)
	}
	draft := call[apitypes.Draft](s, "read_draft", nil)
	if draft.Code != bots.Tutorial {
		t.Errorf("the first draft is %.60q", draft.Code)
	}
	better := bots.Of(game.Lowest())[1].Source
	saved := call[apitypes.Saved](s, "save_draft", object{"code": better, "baseHash": draft.Hash, "publish": true})
	if saved.ReviewURL != arena.URL+"/team/review/"+saved.Hash || team.Status().Draft.Hash != saved.Hash {
		t.Errorf("saved %+v", saved)
	}

	played := call[apitypes.Simulation](s, "simulate", object{"opponent": firstBoss, "seed": 7, "side": "away"})
	ticks := call[apitypes.Ticks](s, "ticks", object{"id": played.MatchID, "from": 10, "to": 11})
	if played.Seed != "7" || ticks.Side != "away" || len(ticks.Ticks) != 2 || ticks.Ticks[1].View.Tick != 11 {
		t.Errorf("seed %q, ticks %+v", played.Seed, ticks)
	}

	arena.EndCooldowns()
	status := call[apitypes.CompareStatus](s, "compare", object{"baseline": firstBoss, "pairs": 2})
	servertest.Eventually(t, "the comparison ends", func() bool {
		status = call[apitypes.CompareStatus](s, "compare_wait", object{"id": status.ID})
		return status.Status != "running"
	})
	if status.Comparison == nil || status.Comparison.Matches != 4 {
		t.Errorf("compared %+v", status)
	}

	_, err := s.CallTool(t.Context(), &sdk.CallToolParams{Name: "publish", Arguments: object{"hash": saved.Hash}})
	if err == nil {
		t.Error("there is a tool called publish")
	}
	mine, matches, ladder := call[apitypes.Team](s, "team", nil), call[apitypes.Matches](s, "matches", nil), call[apitypes.Ladder](s, "ladder", nil)
	if mine.Name != "Agents" || mine.ActiveVersion != nil ||
		len(mine.Versions)+len(matches.Matches)+len(ladder.Teams)+len(ladder.Placing) > 0 {
		t.Errorf("something was published: %+v, %+v, %+v", mine, matches, ladder)
	}

	team.Publish(better)
	servertest.Eventually(t, "the owner's version has played", func() bool {
		return len(call[apitypes.Matches](s, "matches", object{"limit": 1}).Matches) == 1
	})
	if ladder := call[apitypes.Ladder](s, "ladder", nil); len(ladder.Teams)+len(ladder.Placing) != 1 {
		t.Errorf("the ladder is %+v", ladder)
	}
}

func TestTheToolsAreFewAndSmallAndAllInTheGuide(t *testing.T) {
	listed, err := connect(t, servertest.Start(t).NewTeam("Agents").Client).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	names := apitypes.List(listed.Tools, func(tool *sdk.Tool) string { return tool.Name })
	want := strings.Fields(
		"compare compare_cancel compare_wait drafts guide ladder match matches read_draft save_draft simulate team ticks")
	if !slices.Equal(names, want) {
		t.Errorf("the tools are %v", names)
	}
	for _, name := range names {
		if !strings.Contains(guide.Markdown(locale.English, "", game.Lowest()), "`"+name+"`") {
			t.Errorf("the guide leaves out %s", name)
		}
	}
	if encoded, _ := json.Marshal(listed); len(encoded) > 8<<10 {
		t.Errorf("the list has %d bytes", len(encoded))
	}
}

func TestRefusalsAreToolErrorsAsTheAPIWordsThem(t *testing.T) {
	arena := servertest.Start(t)
	team := arena.NewTeam("Agents")
	s := connect(t, team.Client)

	s.refusal("bad_request", "simulate", nil)
	s.refusal("bad_request", "simulate", []int{1})
	s.refusal("bad_request", "save_draft", object{"source": "x"})
	s.refusal("not_found", "compare_wait", nil)
	s.refusal("draft_changed", "save_draft", object{"code": "x", "baseHash": "0"})
	s.refusal("code_too_large", "save_draft", object{"code": strings.Repeat("x", 40_000)})
	if refusal := s.refusal("bad_request", "ticks", object{"id": "x", "from": "ten"}); !strings.HasPrefix(
		refusal.Message, "from ") {
		t.Errorf("the field is not named: %+v", refusal)
	}
	if refusal := s.refusal("code_invalid", "simulate", object{"opponent": firstBoss, "code": "\nfunction ("}); refusal.Diagnostics[0].Line != 2 {
		t.Errorf("diagnostics %+v", refusal.Diagnostics)
	}

	unknown := object{"opponent": object{"kind": "boss", "key": "wood-0"}}
	chinese := team.With("Accept-Language", "zh")
	got := connect(t, chinese).refusal("not_found", "simulate", unknown)
	want := chinese.Do(http.MethodPost, "/api/agent/simulate", unknown).Refusal(http.StatusNotFound, "not_found")
	if got.Message != want.Message || got.Hint != want.Hint {
		t.Errorf("the tool says %+v, and the API %+v", got, want)
	}

	arena.EndCooldowns()
	team.Do(http.MethodPost, "/api/agent/simulate", object{"opponent": firstBoss}).Expect(http.StatusOK)
	if refusal := s.refusal("cooldown", "simulate", object{"opponent": firstBoss}); refusal.RetryAfterMs <= 0 {
		t.Errorf("no wait in %+v", refusal)
	}
}

func TestAKeyOpensOnlyItsOwnTeam(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		mine, theirs := arena.NewTeam("Mine"), arena.NewTeam("Theirs")
		for name, as := range map[string]servertest.Client{
			"no key": arena.Client, "a wrong key": arena.With("Authorization", "Bearer fk_wrong"),
			"a login": mine.Owner(),
		} {
			if _, err := dial(t, as); err == nil {
				t.Errorf("connected with %s", name)
			}
			as.Do(http.MethodPost, "/mcp", "{}").Refusal(http.StatusUnauthorized, "unauthorized")
		}

		me, them := connect(t, mine.Client), connect(t, theirs.Client)
		played := call[apitypes.Simulation](them, "simulate", object{"opponent": firstBoss})
		me.refusal("not_found", "ticks", object{"id": played.MatchID})
		me.refusal("not_found", "ticks", object{"id": played.MatchID, "side": "home"})
		them.refusal("not_found", "ticks", object{"id": played.MatchID, "side": "away"})
		arena.EndCooldowns()
		compared := call[apitypes.CompareStatus](them, "compare", object{"baseline": firstBoss, "pairs": 1})
		me.refusal("not_found", "compare_wait", object{"id": compared.ID})
	})
}

func TestANULInAnIDIsRefusedOnEitherDatabase(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		s := connect(t, arena.NewTeam("Agents").Client)
		s.refusal("bad_request", "ticks", object{"id": "a\x00"})
		s.refusal("bad_request", "compare_wait", object{"id": "a\x00"})
		s.refusal("bad_request", "matches", object{"before": "a\x00"})
		s.refusal("bad_request", "simulate", object{"opponent": object{"kind": "team", "teamId": "a\x00"}})
	})
}

func TestItWorksBehindAProxyOnTheSameHost(t *testing.T) {
	arena := servertest.Start(t)
	target, _ := url.Parse(arena.URL)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Host = "arena.example.org"
	}})
	defer proxy.Close()
	as := arena.NewTeam("Agents").Client
	as.URL = proxy.URL
	link := call[apitypes.Team](connect(t, as), "team", nil).Draft.ReviewURL
	if !strings.HasPrefix(link, "http://arena.example.org/") {
		t.Errorf("the review link is %s", link)
	}
}

func TestAnOlderClientsBatchIsBounded(t *testing.T) {
	as := servertest.Start(t).NewTeam("Agents").With("Content-Type", "application/json").With("Accept",
		"application/json, text/event-stream")
	var batch []string
	for id := range 40 {
		batch = append(batch, fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"team"}}`, id+1))
	}
	reply := as.Do(http.MethodPost, "/mcp", "["+strings.Join(batch, ",")+"]").Expect(http.StatusOK).Body
	answered, refused := strings.Count(reply, `"result"`), strings.Count(reply, `"error"`)
	if answered != 16 || refused != 24 {
		t.Errorf("answered %d and refused %d", answered, refused)
	}
}
