package main

import (
	"fmt"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
)

// compareLeagues plays the tutorial in each league. It is so light that the referee and the view are much of the cost.
func compareLeagues(a arena, rounds int) error {
	const matches = 60
	var contenders []func() (result, error)
	for _, league := range game.Leagues {
		contenders = append(contenders, func() (result, error) {
			return a.play(series{Source: bots.Tutorial, Matches: matches, League: league.Name})
		})
	}
	results, err := alternate(rounds, contenders...)
	if err != nil {
		return err
	}
	fmt.Println("CPU ms per self-play match of the tutorial, by league")
	for i, league := range game.Leagues {
		ms := results[i].CPUMs
		fmt.Printf("%-14s %10.1f %7.2fx\n", league.Name, ms/matches, ms/results[0].CPUMs)
	}
	fmt.Println()
	return nil
}
