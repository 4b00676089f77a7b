package main

import (
	"fmt"
	"math"

	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/rating"
)

// printBosses plays each boss against the one below, and the first against the league's starter. It ends with the
// ratings that those matches give, for a boss that has none yet: a released rating never changes.
func (g ground) printBosses(bosses []bots.Boss, pairs int) error {
	printHead(g.league.Name, "boss", "name", "rating", "points from the one below", "won, drawn, lost", "ops a match", "most in a tick", "CPU ms a match")
	below := bots.Starter(g.league)
	priors := make([]rating.Estimate, len(bosses))
	var pairings []rating.Pairing
	for i, boss := range bosses {
		m, err := g.meet(boss.Source, below, pairs)
		if err != nil {
			return fmt.Errorf("%s: %w", boss.Key, err)
		}
		printRow("`"+boss.Key+"`", boss.Name().In(locale.English), fmt.Sprint(boss.Rating), fmt.Sprintf("%.1f%%", 100*m.share()),
			fmt.Sprintf("%d, %d, %d", m.Wins, m.Draws, m.Losses), fmt.Sprintf("%.2fM", float64(m.ops)/float64(m.matches)/1e6),
			fmt.Sprint(m.peakOps), fmt.Sprint(m.cpu.Milliseconds()/int64(m.matches)))
		below, priors[i] = boss.Source, rating.Estimate{Rating: boss.Rating}
		if i > 0 {
			priors[i] = rating.Newcomer
			pairings = append(pairings, rating.Pairing{A: i, B: i - 1, Wins: m.Wins, Draws: m.Draws, Losses: m.Losses})
		}
	}
	fmt.Print("\nThese matches alone would rate them:")
	for _, fitted := range rating.Fit(priors, pairings) {
		fmt.Print(" ", 10*math.Round(fitted.Rating/10))
	}
	fmt.Println()
	return nil
}
