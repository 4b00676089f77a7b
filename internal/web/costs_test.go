package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

const wasteful = `function waste(n) {
  let sum = 0;
  for (let i = 0; i < n; i++) sum += Math.sqrt(i);
  return sum;
}
function decide(view) {
  waste(view.tick === 77 ? 900 : 40);
  return { orders: [] };
}
`

func TestTheGutterAddsUpAndPointsAtTheHotLineOfAFileOrABundleInEachLeague(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	helper, main, _ := strings.Cut(wasteful, "function decide")
	for name, text := range map[string]string{"bot.ts": "import { waste } from './waste'\n\nexport function decide" + main, "waste.ts": "// 热点\n\ntype N = number\nexport " + helper} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	project, err := script.Open(filepath.Join(dir, "bot.ts"))
	if err != nil {
		t.Fatal(err)
	}
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	// An edited bundle no longer knows its files, and so has lines of its own.
	for i, code := range []string{wasteful, project.Source, "// edited\n" + project.Source} {
		in := game.Leagues[i%len(game.Leagues)].Name
		arena.EndCooldowns()
		first := submit(owner, "/team/simulate", "code", code, "opponent", "boss:wood-1", "side", "away", "league", in)
		arena.EndCooldowns()
		page := submit(owner, "/team/simulate", "code", code, "profile", capture(t, first, `name="profile" value="(\w+)"`)).Expect(http.StatusOK)
		mustSay(t, page, "Dearest tick: 77,", "<code>waste</code>", "ms of CPU",
			capture(t, first, `Seed (<code>\w+</code>)`))
		played := servertest.Decode[apitypes.Match](me.Get(capture(t, page, `data-match="([^"]+)"`)))

		var gutter []struct {
			Line, Heat int
			Ops        int64
			From       []script.Place
		}
		if err := json.Unmarshal([]byte(capture(t, page, `data-gutter="([^"]+)"`)), &gutter); err != nil {
			t.Fatal(err)
		}
		var sum int64
		for _, cost := range gutter {
			sum += cost.Ops
		}
		hot := gutter[0]
		if text := strings.Split(code, "\n")[hot.Line-1]; !strings.Contains(text, "for (let i") || hot.Heat != 4 {
			t.Errorf("the hottest is %+v: %s", hot, text)
		}
		if want := []string{"[]", "[{waste.ts 6 0}]", "[]"}[i]; fmt.Sprint(hot.From) != want {
			t.Errorf("the hot line is from %v, want %s", hot.From, want)
		}
		// The few ops of loading are put on the main file's first line, an import that the bundle does not have.
		if short := played.Bots.Away.Ops.Total - sum; played.Rules.League != in || short < 0 || short > int64(5*len(hot.From)) {
			t.Errorf("the gutter has %d of %d ops, in %s", sum, played.Bots.Away.Ops.Total, played.Rules.League)
		}
	}
}

func TestAResultAndItsProfileGoStaleWhileTheCodeDiffers(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	me.Save(wasteful)
	p := newOwnerTab(t, arena)
	p.logIn(me, "/team", "workbench")
	p.awaitEditor()
	p.Await(`document.querySelector("#profile, #costs, .cm-costs")`, "null")
	rich := p.Eval(`document.querySelector(".cm-editor") !== null`) == "true"
	isCurrent := func(want bool) {
		t.Helper()
		p.Await(`document.querySelector("#stale").hidden`, fmt.Sprint(want))
		p.Await(`document.querySelector("#costs [data-line]").inert`, fmt.Sprint(!want))
		p.Await(`document.querySelector(".cm-costs .heat-4") !== null`, fmt.Sprint(want && rich))
	}

	p.click("#simulate")
	p.click("#profile")
	p.shows("#costs", "Dearest tick: 77,")
	isCurrent(true)
	if rich {
		p.Await(`((top) => top(document.querySelector(".cm-costs .heat-4")) - top(document.querySelectorAll(".cm-line")[2]))((e) => Math.round(e.getBoundingClientRect().top))`, "0")
	}
	p.write("\n" + wasteful)
	isCurrent(false)
	p.write(wasteful)
	isCurrent(true)
	me.Save(standStill)
	p.poll()
	isCurrent(false)
}
