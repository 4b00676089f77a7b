package cli

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

// workFor starts a server, and moves to an empty folder with a new team's address and key in the environment.
func workFor(t *testing.T) (*servertest.Arena, servertest.Team) {
	arena := servertest.Start(t)
	mine := arena.NewTeam("Shell")
	t.Setenv("ARENA_URL", arena.URL+"/")
	t.Setenv("ARENA_KEY", mine.Key)
	t.Chdir(t.TempDir())
	return arena, mine
}

func idleBot(label string) string {
	return "// " + label + "\nfunction decide() { return { orders: [] } }\n"
}

func putFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %.60q (%v), want %.60q", path, got, err, want)
	}
}

func expectDraft(t *testing.T, of servertest.Team, want string) {
	t.Helper()
	if of.Status().Draft.Hash != script.Hash(want) {
		t.Fatalf("the draft is not %.60q", want)
	}
}

func TestInitNeedsNoServerAndOverwritesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "team")
	command(t, "init", dir, "--url", "https://arena.example.org").prints(0, "bot.js", "physics.js", "arena.d.ts",
		"jsconfig.json", "AGENTS.md")
	expectFile(t, filepath.Join(dir, "bot.js"), bots.Tutorial)

	putFile(t, filepath.Join(dir, "bot.js"), "mine")
	if err := os.Remove(filepath.Join(dir, "arena.d.ts")); err != nil {
		t.Fatal(err)
	}
	again := printed[struct{ Created, Kept []string }](command(t, "init", dir, "--json"))
	if len(again.Created) != 1 || len(again.Kept) != 4 {
		t.Errorf("the second time: %+v", again)
	}
	expectFile(t, filepath.Join(dir, "bot.js"), "mine")
}

func TestTheKeyIsNeverWrittenDown(t *testing.T) {
	_, mine := workFor(t)
	for _, name := range []string{"init", "pull", "push"} {
		command(t, name).prints(0)
	}
	files, _ := os.ReadDir(".")
	for _, file := range files {
		if text, _ := os.ReadFile(file.Name()); strings.Contains(string(text), mine.Key) {
			t.Errorf("%s holds the key", file.Name())
		}
	}
	if len(files) != 6 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestPullOverwritesOnlyWhatWouldNotBeLost(t *testing.T) {
	_, mine := workFor(t)
	command(t, "init").prints(0)
	mine.Save(idleBot("first"))
	command(t, "pull").prints(0, "Wrote the draft")
	command(t, "pull").prints(0, "already the same")

	putFile(t, "bot.js", "\uFEFF"+strings.ReplaceAll(idleBot("first"), "\n", "\r\n"))
	mine.Save(idleBot("second"))
	command(t, "pull").prints(0)
	expectFile(t, "bot.js", idleBot("second"))

	for _, edit := range []string{idleBot("edited"), "// \xb2\xe2\xca\xd4", strings.Repeat("x", 70_000)} {
		putFile(t, "bot.js", edit)
		command(t, "pull").prints(1, "local edits", "--force")
		expectFile(t, "bot.js", edit)
		command(t, "pull", "--force").prints(0, "were overwritten")
		expectFile(t, "bot.js", idleBot("second"))
	}

	putFile(t, "unknown.js", idleBot("never synced"))
	command(t, "pull", "unknown.js").prints(1, "local edits")
}

func TestPushNeverSilentlyReplacesTheOwnersEdit(t *testing.T) {
	arena, mine := workFor(t)
	command(t, "push").prints(1, "no file bot.js")
	mine.Save(idleBot("before the folder"))
	putFile(t, "bot.js", idleBot("first"))
	command(t, "push", "--note", "a first try").prints(0, arena.URL+"/team/review/"+script.Hash(idleBot("first")))

	putFile(t, "other.js", idleBot("other"))
	command(t, "push", "other.js").prints(0)
	command(t, "push").prints(0)

	mine.Save(idleBot("the owner's"))
	putFile(t, "bot.js", idleBot("second"))
	putFile(t, "new.js", idleBot("new"))
	command(t, "push").prints(1, "Someone else", "--force")
	command(t, "push", "new.js").prints(1, "Someone else")
	command(t, "pull", "theirs.js").prints(0)
	command(t, "push").prints(1, "Someone else")
	expectDraft(t, mine, idleBot("the owner's"))

	command(t, "push", "--force").prints(0)
	expectDraft(t, mine, idleBot("second"))

	another := arena.NewTeam("Another")
	command(t, "push", "--key", another.Key).prints(0)
	expectDraft(t, another, idleBot("second"))

	putFile(t, memoryFile, "<<<<<<< HEAD")
	command(t, "push").prints(1, "damaged")
}

func TestPushSavesCodeWithErrorsAndShowsThem(t *testing.T) {
	_, mine := workFor(t)
	const broken = "function decide(view) {\n  return { orders: [1，2] }\n}"
	putFile(t, "bot.js", broken)
	command(t, "push").prints(0, "bot.js:2:22: error", "cannot play")
	expectDraft(t, mine, broken)
	if saved := printed[apitypes.Saved](command(t, "push", "--json")); saved.Diagnostics[0].Line != 2 {
		t.Errorf("saved %+v", saved)
	}
	if refused := command(t, "simulate", "--json").prints(1, "draft:2:22: error"); refused.stdout != "" {
		t.Errorf("stdout holds %q", refused.stdout)
	}
}

func TestSimulateWaitsOutTheCooldownAndLeavesTheDraft(t *testing.T) {
	_, mine := workFor(t)
	putFile(t, "bot.js", "function decide(view) {\n  console.log('\\x1b[2J');\n  view.nothing.here }")
	first := command(t, "simulate", "--seed", "aa", "--side", "away").prints(0, "differs from the draft",
		"wood-1", "--seed aa --side away", "/matches/")
	second := command(t, "simulate", "WOOD-2", "--file", "bot.js").prints(0, "wood-2", "A loss", "bot.js:3:", `\x1b[2J`)
	if strings.Contains(first.stdout+second.stdout, "\x1b") {
		t.Error("a log reached the terminal raw")
	}
	expectDraft(t, mine, bots.Tutorial)
}

func TestSimulateFindsEachKindOfOpponent(t *testing.T) {
	arena, mine := workFor(t)
	command(t, "status").prints(0, "Shell", "Nothing is published", "Next: ")
	rival := arena.NewTeam("Rival")
	rival.Publish(idleBot("rival"))
	mine.Publish(bots.Of(game.Lowest())[1].Source)
	servertest.Eventually(t, "the first boss is cleared", func() bool { return mine.Status().Bosses[0].Cleared })
	command(t, "status").prints(0, "Version 1 is live", "cleared")

	opponent := func(args ...string) apitypes.Contender {
		arena.EndCooldowns()
		played := printed[apitypes.Simulation](command(t, append([]string{"simulate", "--json"}, args...)...))
		return servertest.Decode[apitypes.Match](arena.Get(played.EventsURL)).Away
	}
	if next := opponent().Boss; next == "" || next == "wood-1" {
		t.Errorf("the default opponent is %q", next)
	}
	for name, want := range map[string]string{"v1": mine.ID, "1": mine.ID, rival.ID: rival.ID} {
		if got := opponent(name); got.TeamID != want {
			t.Errorf("%s is %+v", name, got)
		}
	}
	command(t, "simulate", "bot.js").prints(1, "--file")
	command(t, "simulate", "wood-99").prints(1, "no boss", "wood-1, wood-2")
}

func TestAMissingOrWrongKeyIsExplained(t *testing.T) {
	workFor(t)
	command(t, "status", "--key", "fk_wrong", "--lang", "zh").prints(1, "密钥")
	command(t, "status", "--url", "localhost:3000").prints(1, "http://localhost:3000")
	command(t, "status", "--key", "fk_two\nlines").prints(1, "Set ARENA_KEY")
	t.Setenv("ARENA_KEY", "")
	command(t, "status").prints(1, "Set ARENA_KEY")
}

func TestAServersTextCannotDriveTheTerminal(t *testing.T) {
	const escape = `"\u001b]0;x\u0007"`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/agent/team" {
			_, _ = io.WriteString(w, `{"name":`+escape+`,"next":`+escape+`,"bosses":[{"key":`+escape+`}]}`)
			return
		}
		w.WriteHeader(http.StatusTooManyRequests)
		_, _ = io.WriteString(w, `{"error":{"code":"cooldown","message":`+escape+`,"hint":`+escape+`,"retryAfterMs":5}}`)
	}))
	defer server.Close()
	t.Setenv("ARENA_URL", server.URL)
	t.Setenv("ARENA_KEY", "fk_key")
	bot := scratchFile(t, "bot.js", idleBot("idle"))
	for _, did := range []outcome{
		command(t, "status").prints(0, `\x1b`),
		command(t, "simulate", "--file", bot, "--wait", "200ms").prints(1, `\x1b`),
	} {
		if strings.ContainsAny(did.stdout+did.stderr, "\x1b\a") {
			t.Errorf("printed %q", did.stdout+did.stderr)
		}
	}
}
