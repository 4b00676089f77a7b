//go:build linux

package e2e

import (
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/store"
)

func TestArenaMCPRelaysToolsAndExplainsAStaleKeyAndALostServer(t *testing.T) {
	t.Parallel()
	f := newFolder(t, store.Location{})
	server := f.serve()
	me := f.newTeam(server, "Lions")
	f.env = []string{"ARENA_URL=" + server.URL, "ARENA_KEY=" + me.Key}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(),
		&sdk.CommandTransport{Command: f.command("mcp")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	expect := func(isError bool, says, name string, arguments map[string]any) {
		t.Helper()
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: name, Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		if text := result.Content[0].(*sdk.TextContent).Text; result.IsError != isError || !strings.Contains(text, says) {
			t.Errorf("%s: isError is %v: %.400s", name, result.IsError, text)
		}
	}
	if listed, err := session.ListTools(t.Context(), nil); err != nil || len(listed.Tools) < 10 {
		t.Fatalf("listed %v, %v", listed, err)
	}
	expect(false, script.Hash(idle), "save_draft", map[string]any{"code": idle})
	expect(false, `simulate {\"opponent`, "team", nil)
	expect(true, `"not_found"`, "match", map[string]any{"id": "none"})
	f.run("admin", "team", "reset", "Lions")
	expect(true, `"unauthorized"`, "team", nil)
	server.stop()
	expect(true, server.URL, "team", nil)
	if err := session.Close(); err != nil {
		t.Errorf("it did not end cleanly: %v", err)
	}
}
