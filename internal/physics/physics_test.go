package physics_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/physics"
	"github.com/football-code-arena/arena/internal/script"
)

const idle = "function decide() { return { orders: [] } }"

// A process plays one match at a time, so these tests are not parallel.
var runner = match.NewRunner()

// play fails the test if the home bot forfeits, which is how the scripts here report a wrong answer.
func play(t *testing.T, spec match.Spec) *match.Report {
	t.Helper()
	report := runner.Play(spec, match.Attempt{Slowdown: 10})
	if f := report.Bots[game.Home].Forfeit; f != nil {
		t.Fatalf("%s, seed %s: %+v", spec.Rules().Name, spec.Seed, *f)
	}
	return report
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// lastLog reads the JSON that the home bot logged last.
func lastLog[T any](t *testing.T, report *match.Report) (value T) {
	t.Helper()
	logs := report.Bots[game.Home].Logs
	if len(logs) == 0 {
		t.Fatal("nothing was logged")
	}
	if err := json.Unmarshal([]byte(logs[len(logs)-1].Text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestItCanBePastedAboveAnyFormOfBot(t *testing.T) {
	forms, _ := filepath.Glob("../script/testdata/forms/0[0-7]*.js")
	if len(forms) == 0 {
		t.Fatal("no forms")
	}
	sources := []string{
		bots.Tutorial, bots.Of(&game.Wood)[5].Source, read(t, "../script/testdata/forms/10_typescript.js"),
	}
	for _, form := range forms {
		sources = append(sources, read(t, form))
	}
	from := &game.Drill{From: game.NewReferee(&game.Wood, "aa").View(game.Home), Ticks: 40}
	for _, source := range sources {
		alone := play(t, match.Spec{Sources: [2]string{source, idle}, Drill: from})
		pasted := play(t, match.Spec{Sources: [2]string{physics.Source + source, idle}, Drill: from})
		if alone.Frames[39] != pasted.Frames[39] {
			t.Errorf("plays differently: %.80s", source)
		}
	}
}

func TestTheManualsExampleImportsItAndScores(t *testing.T) {
	example := regexp.MustCompile("(?s)```js\n(import \\{ physics.*?)```").
		FindStringSubmatch(read(t, "../../docs/lab-tools.md"))[1]
	source, err := script.BundleFS(fstest.MapFS{
		"bot.js": {Data: []byte(example)}, "physics.js": {Data: []byte(physics.Source)},
	}, "bot.js", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, league := range game.Leagues {
		report := play(t, match.Spec{League: league, Seed: "aa", Sources: [2]string{source, idle}})
		if report.Winner != game.Home || len(report.Bots[game.Home].Warnings) > 0 {
			t.Errorf("%s: %+v, warnings %+v", league.Name, report.Score, report.Bots[game.Home].Warnings)
		}
	}
}

// The stated ops are the most that a call was seen to cost, rounded up by no more than a quarter.
func TestEachCallCostsTheOpsThatItsCommentAndTheManualSay(t *testing.T) {
	most := map[string]float64{}
	for _, league := range game.Leagues {
		source := physics.Source + read(t, "testdata/brawl.js") + read(t, "testdata/costs.js")
		report := play(t, match.Spec{
			League: league, Seed: "costs", Sources: [2]string{source, bots.Of(league)[1].Source},
		})
		for name, ops := range lastLog[map[string]float64](t, report) {
			most[name] = max(most[name], ops)
		}
	}
	manual := read(t, "../../docs/lab-tools.md")
	stated := regexp.MustCompile(`(?s)Ops: (\d+).*?function (\w+)`).FindAllStringSubmatch(physics.Source, -1)
	if len(stated) != len(most) {
		t.Errorf("%d calls state their ops, of %d", len(stated), len(most))
	}
	for _, found := range stated {
		name := found[2]
		if ops, _ := strconv.ParseFloat(found[1], 64); most[name] > ops || most[name]*1.25 < ops {
			t.Errorf("%s costs up to %v ops, and says %v", name, most[name], ops)
		}
		row := regexp.MustCompile(fmt.Sprintf("(?m)^\\| `%s\\(.*\\| ([\\d,]+)[^|]*\\|$", name)).
			FindStringSubmatch(manual)
		if row == nil || strings.ReplaceAll(row[1], ",", "") != found[1] {
			t.Errorf("the manual should give %s %s ops: %q", name, found[1], row)
		}
	}
}
