package bots_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/script"
)

var update = flag.Bool("update", false, "write the bundles of the bosses in summit/ again")

// A boss leaves this many bytes for its opening comment and the longest of testdata/tricks.
const roomForATrick = 6500

// bundle joins a boss's files under its opening comment.
func bundle(t *testing.T, boss bots.Boss) string {
	t.Helper()
	folder := fstest.MapFS{}
	for _, file := range boss.Files() {
		folder[file.Name] = &fstest.MapFile{Data: []byte(file.Text)}
	}
	main := boss.Files()[0]
	code, err := script.BundleFS(folder, main.Name, roomForATrick)
	if err != nil {
		t.Fatal(err)
	}
	idea, _, _ := strings.Cut(main.Text, "\n\n")
	return fmt.Sprintf("%s\n//\n// Code generated from summit/%s and its imports. DO NOT EDIT.\n\n%s",
		idea, main.Name, code)
}

// A comment in a shared file may change freely, since a bundle has only the main file's first.
func TestEachBundleIsOfItsBossesFiles(t *testing.T) {
	for _, boss := range bots.All {
		if len(boss.Files()) == 1 {
			continue
		}
		fresh := bundle(t, boss)
		if *update {
			if err := os.WriteFile(boss.Key+".js", []byte(fresh), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if fresh != boss.Source {
			t.Errorf("%s's files or the bundler have changed: see \"Changing a boss\" in docs/bosses.md", boss.Key)
		}
	}
}

// Stored matches name a boss by its hash, and can be played again only while that hash is the boss's.
func TestBundledBossesKeepTheirHashes(t *testing.T) {
	for key, want := range map[string]string{
		"wood-7":   "8a53f22aea991927",
		"wood-8":   "2196b130c43676fd",
		"bronze-6": "38d61a1f5ff8d5c3",
		"bronze-7": "ba8c1656238b8bfc",
		"silver-6": "f6810b78c52d4bf0",
		"silver-7": "5b1405f9d03776c3",
	} {
		if boss, _ := bots.FindBoss(key); !strings.HasPrefix(script.Hash(boss.Source), want) {
			t.Errorf("%s now has the hash %.16s", key, script.Hash(boss.Source))
		}
	}
}

// One match shows little of a step's size, which `make bosses` measures. It shows that the boss plays within its
// limits.
func TestEachBundledBossWinsAMatchAgainstTheLastSingleFile(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	var single bots.Boss
	for _, boss := range bots.All {
		if len(boss.Files()) == 1 {
			single = boss
			continue
		}
		report := playSpec(t, pool, match.Spec{
			League: boss.League, Seed: "summit", Sources: [2]string{boss.Source, single.Source},
		})
		if report.Winner != game.Home {
			t.Errorf("%s against %s: %+v", boss.Key, single.Key, report.Score)
		}
	}
}

func TestTheLastBossOfWoodHasTheLastWordAgainstAOneTwo(t *testing.T) {
	t.Parallel()
	twins := bots.Next(&game.Wood, len(bots.All)).Source
	report := play(t, newPool(t), twins, twins, "summit")
	var goals []game.Event
	for _, event := range report.Events {
		if event.Type == game.GoalEvent {
			goals = append(goals, event)
		}
	}
	if len(goals) == 0 || goals[len(goals)-1].Tick < 850 {
		t.Errorf("goals: %+v", goals)
	}
}

func TestEveryTrickFitsAfterTheLastBossAndWrapsItsDecide(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	tricks, _ := filepath.Glob("testdata/tricks/*.js")
	for _, league := range game.Leagues[1:] {
		boss := bots.Next(league, len(bots.All)).Source
		kickOff := &game.Drill{From: game.NewReferee(league, "aa").View(game.Home), Ticks: 20}
		sprinted := func(source string) bool {
			report := playSpec(t, pool, match.Spec{League: league, Sources: [2]string{source, idle}, Drill: kickOff})
			return report.Frames[10].Players[game.Home][4][2] < 100*game.SpotsPerUnit
		}
		for _, path := range tricks {
			trick, err := os.ReadFile(path)
			if err != nil || len(boss)+1+len(trick) > script.MaxBytes {
				t.Errorf("%s in %s: %d bytes, %v", path, league.Name, len(boss)+1+len(trick), err)
			}
			if filepath.Base(path) == "never-sprint.js" && (!sprinted(boss) || sprinted(boss+"\n"+string(trick))) {
				t.Errorf("%s changes nothing in %s", path, league.Name)
			}
		}
	}
}
