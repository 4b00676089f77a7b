package main

import (
	"fmt"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
)

// compareLeagues plays the tutorial in each league. It is so light that the referee and the view are much of the cost.
func compareLeagues(rounds int) error {
	const matches = 60
	results := make([][]result, len(game.Leagues))
	for range max(1, rounds) {
		for i, league := range game.Leagues {
			r, err := onArena(series{Source: bots.Tutorial, Matches: matches, League: league.Name})
			if err != nil {
				return err
			}
			results[i] = append(results[i], r)
		}
	}
	fmt.Println("CPU ms per self-play match of the tutorial, by league")
	for i, league := range game.Leagues {
		ms := median(results[i]).CPUMs
		fmt.Printf("%-22s %8.1f %7.2fx\n", league.Name, ms/matches, ms/median(results[0]).CPUMs)
	}
	fmt.Println()
	return nil
}
