package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/script"
)

const (
	projectMain = "import { plan } from './lib/plan'\n\n// Plays.\nexport function decide(view: { tick: number }) {\n  plan(view.tick)\n  return { orders: [] }\n}\n"
	projectPlan = "import { score } from './score'\n\nexport function plan(tick: number): void {\n  for (let i = 0; i < 3; i++) score(tick)\n}\n"
	// projectScore has its hot line at 5, and throws on line 6 at the tick FAULT.
	projectScore = "const FAULT: number = -1 // tune -9..-1\n\nexport function score(tick: number) {\n    let sum = 0\n" +
		"    for (let k = 0; k < (tick === 77 ? 90 : 30); k++) sum += Math.abs(k)\n    if (tick === FAULT) (sum as any).oops()\n}\n"
)

// putProject writes a bot of three files under src.
func putProject(t *testing.T) {
	if err := os.MkdirAll("src/lib", 0o700); err != nil {
		t.Fatal(err)
	}
	putFile(t, "src/main.ts", projectMain)
	putFile(t, "src/lib/plan.ts", projectPlan)
	putFile(t, "src/lib/score.ts", projectScore)
}

func TestEveryCommandFollowsImportsAndNamesTheUsersFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	putProject(t)
	score := filepath.FromSlash("src/lib/score.ts")
	command(t, "check", "src/main.ts").prints(0, "can play")
	played := command(t, "play", "tutorial", "src/main.ts", "--set", "FAULT=3").prints(0, "sum.oops is not a function",
		"(sum as any).oops()", "at plan (", "at decide (src/main.ts:5:")
	if !strings.HasPrefix(played.stdout, score+":6:") {
		t.Errorf("the forfeit is not first:\n%s", played.stdout)
	}
	command(t, "compare", "src/main.ts", "src/main.ts", "--set", "lib/score.ts:FAULT=3", "--pairs", "1").prints(0,
		"--set-away lib/score.ts:FAULT=3")
	command(t, "play", "src/main.ts", "wood-1", "--set", "FALT=3").prints(1, "no number called FALT", "FAULT")
	command(t, "play", "src/main.ts", "wood-1", "--set", "FAULT=NaN").prints(1, "not a name and a number")

	command(t, "bundle", "src/main.ts", "--out", "out.js").prints(0, "3 files")
	expectFile(t, "out.js", command(t, "bundle", "src/main.ts").stdout)
	command(t, "bundle", "src/main.ts", "--out", "src/lib/plan.ts").prints(1, "not overwritten")

	putFile(t, score, "\nexport const score = ;")
	for _, args := range [][]string{{"check"}, {"bundle"}, {"profile"}, {"play", "tutorial"}} {
		command(t, append(args, "src/main.ts")...).prints(1, score+":2:22: error", "export const score = ;")
	}
}

func TestAPushedProjectIsStillNamedAndNeverPulledOver(t *testing.T) {
	_, mine := workFor(t)
	command(t, "init").prints(0)
	putProject(t)
	putFile(t, "src/lib/score.ts", strings.Replace(projectScore, "= -1", "= 3", 1))
	command(t, "push", "src/main.ts").prints(0)
	o := command(t, "simulate", "--profile").prints(0, "score.ts:6:", "(sum as any).oops()", "score.ts:5", "with calls")
	if o.stderr != "" {
		t.Error(o.stderr)
	}
	s := printed[apitypes.Simulation](command(t, "simulate", "--profile", "--json"))
	f := s.Forfeits.Me
	if f.File != "lib/score.ts" || f.Line != 6 || len(f.Stack) != 3 || s.Profile.Ops != s.Ops.Total ||
		s.Profile.Lines[0].Line != 5 || s.CPUMs <= 0 {
		t.Errorf("got %+v", s)
	}

	command(t, "pull").prints(0, "main.ts is already the same")
	mine.Save("// The owner's edit.\n" + command(t, "bundle", "src/main.ts").stdout)
	command(t, "pull", "--force").prints(1, "several files")
	command(t, "pull", "src/lib/plan.ts", "--force").prints(1, "several files")
	command(t, "pull", "theirs.js").prints(0)
	mine.Save(idleBot("single"))
	command(t, "pull").prints(1, "local edits")
	expectFile(t, "src/main.ts", projectMain)
}

func TestAFolderRemembersTheFileThatWasPushed(t *testing.T) {
	_, mine := workFor(t)
	command(t, "init").prints(0)
	putFile(t, "other.js", idleBot("first"))
	command(t, "push", "other.js").prints(0)
	if o := command(t, "simulate").prints(0); strings.Contains(o.stderr, "arena push") {
		t.Error(o.stderr)
	}
	putFile(t, "other.js", idleBot("second"))
	command(t, "simulate").prints(0, "arena push other.js")
	command(t, "push").prints(0)
	expectDraft(t, mine, idleBot("second"))

	putFile(t, "bot.js", idleBot("back again"))
	command(t, "push").prints(0)
	expectDraft(t, mine, idleBot("back again"))
}

func TestAPlantedHotLineComesFirstInAProfile(t *testing.T) {
	t.Chdir(t.TempDir())
	putProject(t)
	p := printed[apitypes.OpsProfile](
		command(t, "profile", "src/main.ts", "--vs", "wood-1", "--seed", "aa", "--json", "--pprof", "ops.pprof").
			prints(0))
	ops := printed[apitypes.Match](command(t, "play", "src/main.ts", "wood-1", "--seed", "aa", "--json")).Bots.Home.Ops
	if p.Ops != ops.Total || p.DearestTick.Ops != ops.Peak || p.DearestTick.Tick != 77 || p.PeakCPUMs > p.CPUMs ||
		p.CPUMs <= 0 {
		t.Errorf("got %+v, for %+v", p, ops)
	}
	for _, costs := range []apitypes.Costs{p.Costs, p.DearestTick.Costs} {
		line, f := costs.Lines[0], costs.Functions[0]
		if line.File != "lib/score.ts" || line.Line != 5 || f.Name != "score" || f.Line != 3 || costs.Unlisted != nil {
			t.Errorf("got %+v", costs)
		}
	}

	raw, _ := os.ReadFile("ops.pprof")
	file, err := pprof.ParseData(raw)
	if err != nil {
		t.Fatal(err)
	}
	var total, deepest int64
	for _, sample := range file.Sample {
		total, deepest = total+sample.Value[0], max(deepest, int64(len(sample.Location)))
	}
	if total != ops.Total || deepest != 3 {
		t.Errorf("pprof has %d ops, at most %d calls deep", total, deepest)
	}
}

func TestTuneFindsWhatMattersAndChangesOnlyMarkedNumbers(t *testing.T) {
	t.Chdir(t.TempDir())
	const numbers = "// Ours.\r\nexport const RANGE = 0; // tune 0..30\r\n"
	putFile(t, "numbers.js", numbers)
	main := "import { RANGE } from './numbers.js'\n" + strings.Replace(bots.Tutorial, "= 26;", "= RANGE;", 1)
	putFile(t, "bot.js", main)
	tune := []string{
		"tune", "bot.js", "--vs", scratchFile(t, "idle.js", idleBot("")),
		"--matches", "80", "--pairs", "10", "--seed", "aa",
	}
	command(t, append(tune, "--out", "numbers.js")...).prints(1, "not overwritten")
	command(t, append(tune, "--out", "gone/tuned.js")...).prints(1, "gone")

	done := printed[tuning](command(t, append(tune, "--out", "tuned.js", "--json", "--workers", "1")...).prints(0))
	n := done.Parameters[0]
	if !done.Improved || done.Comparison.Verdict != "better" || n.Name != "RANGE" || n.File != "numbers.js" ||
		n.Line != 2 || n.From != 0 || n.To == 0 {
		t.Fatalf("got %+v", done)
	}
	expectFile(t, "numbers.js", numbers)
	command(t, append(tune, "--out", "bot.js")...).prints(0, "Found better numbers", "tuned is better than original")
	expectFile(t, "bot.js", main)
	expectFile(t, "numbers.js", strings.Replace(numbers, "= 0", fmt.Sprint("= ", n.To), 1))
	if bundled := command(t, "bundle", "bot.js").stdout; script.IsBundle(bundled) {
		expectFile(t, "tuned.js", bundled)
	} else {
		t.Error(bundled)
	}
}

func TestTuneClaimsNothingForAUselessNumber(t *testing.T) {
	t.Chdir(t.TempDir())
	source := "const USELESS = 0.5; // tune 0..1\n" + bots.Tutorial
	putFile(t, "bot.js", source)
	command(t, "tune", "bot.js", "--vs", "wood-1", "--matches", "50", "--pairs", "5", "--out", "tuned.js").prints(0,
		"Found nothing")
	expectFile(t, "tuned.js", source)
	command(t, "tune", "wood-2", "--vs", "wood-1", "--out", "none.js").prints(1, "no marked numbers", "// tune 5..30")
	putFile(t, "bot.js", strings.Replace(source, "0..1", "0-1", 1))
	command(t, "tune", "bot.js", "--vs", "wood-1", "--out", "none.js").prints(1, "bot.js:1:22", "no range")
}
