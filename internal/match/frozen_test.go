package match

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
)

var addPins = flag.Bool("add-pins", false, "append the bots of testdata/pins.txt that have no figures yet")

// Each line of pins.txt is a league, a bot's path from internal/, and what the release that froze the league gave for
// it against wood-3. A line never changes: a difference is a break of that league, for some player's bot.
func TestReleasedLeaguesGiveTheSameEventsViewsAndOpCounts(t *testing.T) {
	const file = "testdata/pins.txt"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	runner, lines := NewRunner(), strings.Split(strings.TrimSpace(string(text)), "\n")
	for i, line := range lines {
		fields := strings.Fields(line)
		got := strings.Join(append(fields[:2], fingerprint(t, runner, game.FindLeague(fields[0]), fields[1])), " ")
		if len(fields) == 2 && *addPins {
			lines[i] = got
		} else if got != line {
			t.Errorf("\n got %s\nwant %s", got, line)
		}
	}
	if *addPins {
		if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// fingerprint covers every event, the ops of every tick, and what the bot logs with console.debug.
func fingerprint(t *testing.T, runner *Runner, league *game.League, bot string) string {
	spec := Spec{
		League: league, Seed: "pin", Timeouts: new([2]*Forfeit),
		Trace: &TraceRequest{Side: game.Home, To: game.Ticks - 1},
	}
	for side, path := range []string{bot, "bots/wood-3.js"} {
		source, err := os.ReadFile(filepath.Join("..", path))
		if err != nil {
			t.Fatal(err)
		}
		spec.Sources[side] = string(source)
	}
	report, hash := runner.Play(spec, Attempt{}), sha256.New()
	if err := json.NewEncoder(hash).Encode(report.Events); err != nil {
		t.Fatal(err)
	}
	for _, tick := range report.Trace {
		fmt.Fprintln(hash, tick.Ops)
		for _, log := range tick.Logs {
			if log.Level == "debug" {
				fmt.Fprintln(hash, log.Text)
			}
		}
	}
	return fmt.Sprintf("%d-%d ops=%d/%d %x", report.Score.Home, report.Score.Away,
		report.Bots[0].Ops, report.Bots[1].Ops, hash.Sum(nil)[:8])
}
