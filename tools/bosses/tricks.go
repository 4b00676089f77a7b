package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
)

const tricksDir = "internal/bots/testdata/tricks"

// A trick is appended to the boss's source, unless it is a whole bot. It may take a share of the points up to Max.
type trick struct {
	Name, File string
	Leagues    []string
	Standalone bool
	WhenAhead  bool // until it leads, it plays as the boss does
	Max        float64
	source     string
}

// What self-play must show: the goals in a match, and the share of matches with none.
const fewestGoals, mostGoals, mostGoalless = 2.5, 6.5, 0.06

// tricksFor returns the tricks that test a boss's league, each as a whole bot.
func tricksFor(boss bots.Boss) (tricks []trick, err error) {
	listed, err := os.ReadFile(filepath.Join(tricksDir, "tests.json"))
	if err == nil {
		err = json.Unmarshal(listed, &tricks)
	}
	tricks = slices.DeleteFunc(tricks, func(t trick) bool { return !slices.Contains(t.Leagues, boss.League.Name) })
	for i, t := range tricks {
		text, err := os.ReadFile(filepath.Join(tricksDir, t.File))
		if err != nil {
			return nil, err
		}
		if tricks[i].source = string(text); !t.Standalone {
			tricks[i].source = boss.Source + "\n" + string(text)
		}
	}
	return tricks, err
}

// printTricks puts the league to its tests.
func (g ground) printTricks(boss bots.Boss, tricks []trick, pairs int) error {
	printHead(fmt.Sprintf("Against %s, over %d matches each", boss.Key, 2*pairs), "test", "must be", "is", "holds")
	holds := map[bool]string{true: "yes", false: "**no**"}
	own, err := g.meet(boss.Source, boss.Source, pairs)
	if err != nil {
		return err
	}
	goals, goalless := float64(own.goals)/float64(own.matches), float64(own.goalless)/float64(own.matches)
	printRow("goals a match in self-play", fmt.Sprint(fewestGoals, " to ", mostGoals), fmt.Sprintf("%.1f", goals),
		holds[goals >= fewestGoals && goals <= mostGoals])
	printRow("goalless matches in self-play", fmt.Sprintf("under %.0f%%", 100*mostGoalless), percent(goalless),
		holds[goalless < mostGoalless])
	for _, t := range tricks {
		m, err := g.meet(t.source, boss.Source, pairs)
		if err != nil {
			return fmt.Errorf("%s: %w", t.File, err)
		}
		limit := fmt.Sprintf("%.0f%% at most", 100*t.Max)
		printRow(t.Name+" (`"+t.File+"`)", limit, percent(m.share()), holds[m.share() <= t.Max])
	}
	return nil
}

// printLeads hands each way of wasting time the very position that it is for. In a whole match it seldom gets there.
func (g ground) printLeads(boss bots.Boss, tricks []trick, pairs int) error {
	const ticksLeft, striker = 300, game.Squad - 1
	from := game.NewReferee(g.league, seed).View(game.Home)
	from.Tick, from.MyGoals, from.Owner = game.Ticks-ticksLeft, 1, game.PlayerID{Side: game.Home, Player: striker}
	from.Me[striker].Pos = game.Vec{X: from.Ball.Pos.X, Y: from.Ball.Pos.Y}
	g.drill = &game.Drill{From: from}

	printHead(fmt.Sprintf("From 1-0 up against %s, with the ball and %d ticks left", boss.Key, ticksLeft),
		"play", "points")
	for _, t := range append([]trick{{Name: "playing on", WhenAhead: true, source: boss.Source}}, tricks...) {
		if !t.WhenAhead {
			continue
		}
		m, err := g.meet(t.source, boss.Source, pairs)
		if err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		printRow(t.Name, percent(m.share()))
	}
	return nil
}
