package guide_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/cli"
	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/physics"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/testenv"
)

// blocks returns the fenced code of one language.
func blocks(t *testing.T, markdown, language string) (found []string) {
	t.Helper()
	for _, block := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(markdown, -1) {
		found = append(found, block[1])
	}
	if len(found) == 0 {
		t.Fatalf("no %s examples", language)
	}
	return found
}

func play(t *testing.T, league *game.League, source string, trace *match.TraceRequest) *match.Report {
	t.Helper()
	pool, err := sandbox.NewPool(sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	report, err := pool.Play(t.Context(), "test", match.Spec{
		League: league, Seed: "aa", Sources: [2]string{source, bots.Tutorial}, Trace: trace,
	})
	if err != nil {
		t.Fatal(err)
	}
	if bot := report.Bots[game.Home]; bot.Forfeit != nil || len(bot.Warnings) > 0 {
		t.Fatalf("forfeit %+v, warnings %+v:\n%s", bot.Forfeit, bot.Warnings, source)
	}
	return report
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTheCurlExamplesWorkAsServed(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "curl")
	bash := testenv.Program(t, "bash")
	arena := servertest.Start(t)
	firstBot := blocks(t, guide.Markdown(locale.English, base, game.Lowest()), "js")[0]
	for _, path := range []string{
		"/guide.md?lang=en", "/guide.md?lang=zh", "/llms.txt", "/llms.txt?lang=zh", "/llms.txt?league=silver",
		"/guide.md?league=bronze",
	} {
		team, dir := arena.NewTeam(path), t.TempDir()
		write(t, dir, "bot.js", firstBot)
		// The reader is told to copy ids from one reply into the next command.
		var last struct {
			MatchID, ID, Status string
			Ticks               []apitypes.Tick
		}
		script := strings.Join(blocks(t, arena.Get(path).Expect(http.StatusOK).Body, "bash"), "")
		for _, line := range regexp.MustCompile(`(?:.*\\\n)*.*\n`).FindAllString(script, -1) {
			arena.EndCooldowns()
			curl := exec.Command(bash, "-euc", line)
			curl.Dir = dir
			curl.Env = []string{
				"PATH=" + os.Getenv("PATH"), "ARENA_KEY=" + team.Key, "MATCH_ID=" + last.MatchID, "ID=" + last.ID,
			}
			reply, err := curl.Output()
			if err != nil || json.Unmarshal(reply, &last) != nil || strings.HasPrefix(string(reply), `{"error"`) {
				t.Fatalf("%s: %s gave %v: %.400s", path, line, err, reply)
			}
		}
		draft := servertest.Decode[apitypes.Draft](team.Get("/api/agent/draft"))
		if draft.Code != firstBot || len(last.Ticks) == 0 || last.Status != "done" && last.Status != "running" {
			t.Errorf("%s: saved %.40q, read %d ticks, and left the comparison %q",
				path, draft.Code, len(last.Ticks), last.Status)
		}
	}
}

func TestTheShellExamplesWork(t *testing.T) {
	arena := servertest.Start(t)
	t.Setenv("ARENA_KEY", arena.NewTeam("Shell").Key)
	for _, lang := range languages {
		t.Chdir(t.TempDir())
		script := strings.ReplaceAll(blocks(t, guide.Markdown(lang, arena.URL, game.Lowest()), "sh")[0], " && ", "\n")
		for line := range strings.Lines(script) {
			arena.EndCooldowns()
			words := apitypes.List(regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(line, -1), func(word string) string {
				return strings.Trim(word, `"`)
			})
			var failure strings.Builder
			switch {
			case words[0] == "export":
				name, value, _ := strings.Cut(words[1], "=")
				t.Setenv(name, value)
			case words[0] == "cd":
				t.Chdir(words[1])
			case words[0] != "arena" || cli.Main(words[1:], io.Discard, &failure) != 0:
				t.Fatalf("%s: %s%s", lang, line, &failure)
			}
		}
	}
}

func TestTheJavaScriptExamplesPlayWithoutAWarning(t *testing.T) {
	for i, league := range game.Leagues {
		lang := languages[i%2] // they share the code
		examples := blocks(t, guide.Markdown(lang, base, league), "js")
		if score := play(t, league, examples[0], nil).Score; score.Home == 0 {
			t.Errorf("%s: the first bot never scores against the tutorial: %+v", lang, score)
		}
		for _, source := range examples[1:] {
			first := play(t, league, source, &match.TraceRequest{Side: game.Home}).Trace[0]
			if len(first.Drawings) != strings.Count(source, "arena.draw.") ||
				len(first.Logs) != strings.Count(source, "console.log") {
				t.Errorf("%s: drew %v and logged %v:\n%s", lang, first.Drawings, first.Logs, source)
			}
		}
	}
}

// realView is what a bot at home is given at one tick, as JSON.
func realView(t *testing.T, league *game.League, when string) string {
	t.Helper()
	spy := `let seen; function decide(view) {
		if (!seen && (` + when + `)) { seen = true; console.log(JSON.stringify(view)) }
		return { orders: [] } }`
	return play(t, league, spy, nil).Bots[game.Home].Logs[0].Text
}

func TestTheExampleViewIsARealOne(t *testing.T) {
	for _, league := range game.Leagues {
		checkExampleView(t, league)
	}
}

func checkExampleView(t *testing.T, league *game.League) {
	var actual map[string]any
	if err := json.Unmarshal([]byte(realView(t, league, "true")), &actual); err != nil {
		t.Fatal(err)
	}
	for _, side := range []string{"me", "opp"} {
		team := actual[side].(map[string]any)
		team["players"] = team["players"].([]any)[:1]
	}
	want, _ := json.Marshal(actual)
	for _, lang := range languages {
		var shown any
		err := json.Unmarshal([]byte(blocks(t, guide.Markdown(lang, base, league), "json")[0]), &shown)
		if got, _ := json.Marshal(shown); err != nil || string(got) != string(want) {
			t.Errorf("%s shows %s (%v), and a bot sees %s", lang, got, err, want)
		}
	}
}

func TestTheGuideNamesEveryAgentRouteAndNoOther(t *testing.T) {
	arena := servertest.Start(t)
	paths := servertest.Decode[struct{ Paths map[string]any }](arena.Get("/openapi.json")).Paths
	for _, lang := range languages {
		text := regexp.MustCompile(`/:(\w+)`).ReplaceAllString(guide.Markdown(lang, base, game.Lowest()), "/{$1}")
		for path := range paths {
			if strings.HasPrefix(path, "/api/agent/") && !strings.Contains(text, path+"`") {
				t.Errorf("%s leaves out %s", lang, path)
			}
		}
		for _, named := range regexp.MustCompile("`(?:[A-Z]+ )?(/api/\\w+/[^`]+|/api/\\w+s)`").FindAllStringSubmatch(text, -1) {
			if paths[named[1]] == nil {
				t.Errorf("%s names %s, which is no route", lang, named[1])
			}
		}
	}
}

func TestTheTextsFollowTheReadersLanguage(t *testing.T) {
	arena := servertest.Start(t)
	chinese := arena.With("Accept-Language", "zh-CN")
	for want, got := range map[string]servertest.Reply{
		guide.Markdown(locale.Chinese, arena.URL, game.Lowest()): chinese.Get("/guide.md"),
		guide.Markdown(locale.English, arena.URL, game.Lowest()): chinese.Get("/guide.md?lang=en"),
		guide.LLMs(locale.English, arena.URL, game.Lowest()):     arena.Get("/llms.txt"),
		physics.Source: arena.Get("/physics.js"),
		guide.Types:    arena.Get("/arena.d.ts"),
	} {
		if got.Body != want || !strings.HasSuffix(got.Header.Get("Content-Type"), "charset=utf-8") {
			t.Errorf("got %.60q as %s, want %.60q", got.Body, got.Header.Get("Content-Type"), want)
		}
	}
}
