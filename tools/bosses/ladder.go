package main

import (
	"fmt"
	"math"

	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/rating"
)

// printBosses plays each boss from a level up against the one below, and the first against the league's starter.
// It ends with the ratings that those matches give, for a boss that has none yet: a released rating never changes.
func (g ground) printBosses(bosses []bots.Boss, from, pairs int) error {
	printHead(g.league.Name,
		"boss", "name", "rating", "points from the one below", "won, drawn, lost", "ops a match", "most in a tick")
	var cpu []int64
	var ratings []float64
	for i := from - 1; i < len(bosses); i++ {
		boss, below := bosses[i], bots.Starter(g.league)
		if i > 0 {
			below = bosses[i-1].Source
		}
		m, err := g.meet(boss.Source, below, pairs)
		if err != nil {
			return fmt.Errorf("%s: %w", boss.Key, err)
		}
		printRow("`"+boss.Key+"`", boss.Name().In(locale.English), fmt.Sprint(boss.Rating), percent(m.share()),
			fmt.Sprintf("%d, %d, %d", m.Wins, m.Draws, m.Losses),
			fmt.Sprintf("%.2fM", float64(m.ops)/float64(m.matches)/1e6), fmt.Sprint(m.peakOps))
		cpu = append(cpu, m.cpu.Milliseconds()/int64(m.matches))
		if i == 0 {
			ratings = append(ratings, boss.Rating)
		} else {
			ratings = append(ratings, fitAbove(bosses[i-1].Rating, m))
		}
	}
	fmt.Println("\nCPU ms a match, for each boss's side:", cpu)
	fmt.Println("Ratings fitted to these matches, each from that of the boss below:", ratings)
	return nil
}

// fitAbove rates a boss by its matches against one of known rating, to the nearest 10.
func fitAbove(below float64, m meeting) float64 {
	priors := []rating.Estimate{{Rating: below, Uncertainty: rating.Newcomer.Uncertainty}, {Rating: below}}
	fitted := rating.Fit(priors, []rating.Pairing{{A: 0, B: 1, Wins: m.Wins, Draws: m.Draws, Losses: m.Losses}})
	return 10 * math.Round(fitted[0].Rating/10)
}
