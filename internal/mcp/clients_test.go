package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/mcp"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`

func TestOnlyTheServersOwnOriginIsLetIn(t *testing.T) {
	arena := servertest.Start(t, func(config *server.Config) { config.PublicURL = "https://arena.test" })
	as := arena.NewTeam("Agents").With("Content-Type", "application/json").With("Accept",
		"application/json, text/event-stream")
	for _, origin := range []string{arena.URL, "https://arena.test"} {
		as.With("Origin", origin).Do(http.MethodPost, "/mcp", listTools).Expect(http.StatusOK)
	}
	for _, origin := range []string{"https://other.test", "http://arena.test", "http://127.0.0.1:1", "null"} {
		as.With("Origin", origin).Do(http.MethodPost, "/mcp", listTools).Refusal(http.StatusForbidden, "forbidden")
		arena.With("Origin", origin).Get("/mcp").Refusal(http.StatusForbidden, "forbidden")
	}
}

func TestAClientThatTriesOAuthIsToldAboutTheKey(t *testing.T) {
	arena := servertest.Start(t)
	for _, request := range []string{
		"GET /.well-known/oauth-protected-resource/mcp", "GET /.well-known/oauth-protected-resource",
		"GET /.well-known/oauth-authorization-server",
		"GET /.well-known/openid-configuration", "GET /mcp/.well-known/openid-configuration", "POST /register",
	} {
		method, path, _ := strings.Cut(request, " ")
		hint := arena.Do(method, path, nil).Refusal(http.StatusNotFound, "not_found").Hint
		if !strings.Contains(hint, "Bearer fk_") {
			t.Errorf("%s: %s", request, hint)
		}
	}
}

func TestToolsStayInAClosedWorldTakeWholeFloatsAndFitAClient(t *testing.T) {
	s := connect(t, servertest.Start(t).NewTeam("Agents").Client)
	for tool, err := range s.Tools(t.Context(), nil) {
		if err != nil || tool.Annotations.OpenWorldHint == nil || *tool.Annotations.OpenWorldHint {
			t.Errorf("%+v, %v", tool, err)
		}
	}
	id := call[apitypes.Simulation](s, "simulate", object{"opponent": firstBoss}).MatchID
	next := 100
	for calls := 0; next < 150; calls++ {
		arguments := json.RawMessage(fmt.Sprintf(`{"id":%q,"from":%d.0,"to":1.49e2}`, id, next))
		var reply struct {
			apitypes.Ticks
			Cut struct{ Kept, Of int }
		}
		text := s.text(false, "ticks", arguments)
		if err := json.Unmarshal([]byte(text), &reply); err != nil || len(text) > mcp.MaxReply || calls > 3 {
			t.Fatalf("call %d gave %d bytes, %v", calls, len(text), err)
		}
		got, wanted := reply.Ticks.Ticks, 150-next
		if got[0].Tick != next || len(got) < wanted && (reply.Cut.Kept != len(got) || reply.Cut.Of != wanted) {
			t.Fatalf("from %d came %d ticks from %d, and %+v", next, len(got), got[0].Tick, reply.Cut)
		}
		next += len(got)
	}
	for name, arguments := range map[string]object{
		"match": {"id": id}, "guide": {"full": true, "league": game.Leagues[len(game.Leagues)-1].Name},
	} {
		if size := len(s.text(false, name, arguments)); size > mcp.MaxReply {
			t.Errorf("%s gives %d bytes", name, size)
		}
	}
}
