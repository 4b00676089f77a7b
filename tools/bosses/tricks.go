package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/football-code-arena/arena/internal/bots"
)

const tricksDir = "internal/bots/testdata/tricks"

// A trick is appended to the boss's source, unless it is a whole bot. It may take a share of the points up to Max.
type trick struct {
	Name, File string
	Leagues    []string
	Standalone bool
	Max        float64
}

// What self-play must show: the goals in a match, and the share of matches with none.
const fewestGoals, mostGoals, mostGoalless = 2.5, 6.5, 0.06

// printTricks puts the league to its tests, if it has any.
func (g ground) printTricks(boss bots.Boss, pairs int) error {
	var tricks []trick
	listed, err := os.ReadFile(filepath.Join(tricksDir, "tests.json"))
	if err == nil {
		err = json.Unmarshal(listed, &tricks)
	}
	tricks = slices.DeleteFunc(tricks, func(t trick) bool { return !slices.Contains(t.Leagues, g.league.Name) })
	if err != nil || len(tricks) == 0 {
		return err
	}
	printHead(fmt.Sprintf("Against %s, over %d matches each", boss.Key, 2*pairs), "test", "must be", "is", "holds")
	holds := map[bool]string{true: "yes", false: "**no**"}
	own, err := g.meet(boss.Source, boss.Source, pairs)
	if err != nil {
		return err
	}
	goals, goalless := float64(own.goals)/float64(own.matches), float64(own.goalless)/float64(own.matches)
	printRow("goals a match in self-play", fmt.Sprint(fewestGoals, " to ", mostGoals), fmt.Sprintf("%.1f", goals), holds[goals >= fewestGoals && goals <= mostGoals])
	printRow("goalless matches in self-play", fmt.Sprintf("under %.0f%%", 100*mostGoalless), fmt.Sprintf("%.0f%%", 100*goalless), holds[goalless < mostGoalless])

	for _, t := range tricks {
		text, err := os.ReadFile(filepath.Join(tricksDir, t.File))
		if err != nil {
			return err
		}
		source := string(text)
		if !t.Standalone {
			source = boss.Source + "\n" + source
		}
		m, err := g.meet(source, boss.Source, pairs)
		if err != nil {
			return fmt.Errorf("%s: %w", t.File, err)
		}
		printRow(t.Name+" (`"+t.File+"`)", fmt.Sprintf("%.0f%% at most", 100*t.Max), fmt.Sprintf("%.0f%%", 100*m.share()), holds[m.share() <= t.Max])
	}
	return nil
}
