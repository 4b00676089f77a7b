package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
)

func TestEveryLogLineCanGoToAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "bot.js", "function decide(view) { console.log('saw', view.tick); return { orders: [] } }")
	command(t, "play", "bot.js", "wood-1", "--logs", "all.log").prints(0)
	text, _ := os.ReadFile("all.log")
	if strings.Count(string(text), "saw") != 900 || !strings.Contains(string(text), "saw 96\n") {
		t.Errorf("%.200s", text)
	}
	command(t, "play", "bot.js", "wood-1", "--logs", "bot.js").prints(1, "bot.js")
	command(t, "check", "bot.js").prints(0)
}

func TestTheShellReachesDraftsVersionsTicksAndTheServersComparisons(t *testing.T) {
	arena, mine := workFor(t)
	mine.Publish(idleBot("published"))
	putFile(t, "bot.js", idleBot("pushed"))
	command(t, "push", "--force", "--note", "a quiet one").prints(0)
	short := mine.Status().Draft.Hash[:7]
	command(t, "drafts").prints(0, short, "agent", "a quiet one")
	next := printed[apitypes.Team](command(t, "status", "--json")).Next
	if !strings.Contains(next, "arena ") || strings.Contains(next, "/api/") {
		t.Errorf("next is %q", next)
	}
	command(t, "play", "v1", "draft:"+short).prints(0, "0 - 0")
	command(t, "play", "v9", "draft").prints(1, "9")

	played := printed[apitypes.Simulation](command(t, "simulate", "wood-1", "--seed", "aa", "--json"))
	there := printed[apitypes.Ticks](command(t, "ticks", played.MatchID, "--from", "96", "--save", "96.json", "--json"))
	here := printed[apitypes.Ticks](command(t, "ticks", "bot.js", "wood-1", "--seed", "aa", "--from", "96", "--json"))
	if there.Ticks[0].Tick != 96 || there.Ticks[0].View.Ball.Pos != here.Ticks[0].View.Ball.Pos {
		t.Errorf("the server has %+v, and this machine %+v", there.Ticks[0], here.Ticks[0])
	}
	command(t, "match", played.MatchID).prints(0, "Mittens")

	arena.EndCooldowns()
	drill := []string{
		"compare", "bot.js", "wood-1", "--from", "96.json", "--ticks", "200", "--pairs", "3", "--seed", "1", "--json",
	}
	local, remote := printed[apitypes.Comparison](command(t, drill...)), printed[apitypes.Comparison](command(t,
		append(drill, "--server")...))
	if local.Goals != remote.Goals || local.Drill.A != remote.Drill.A || local.Drill.A.Conceded == 0 {
		t.Errorf("here %+v\nthere %+v", local, remote)
	}
}
