package game_test

import (
	"fmt"

	"github.com/football-code-arena/arena/game"
)

// A match between two teams written in Go: everyone chases the ball, and whoever has it shoots.
func Example() {
	decide := func(view game.View) (orders game.Orders) {
		for player := range orders {
			orders[player] = game.Order{Action: game.Move, Target: view.Ball.Pos.Ground()}
		}
		if view.Owner.Side == view.Side {
			orders[view.Owner.Player] = game.Order{Action: game.Kick, Target: game.Vec{X: 60, Y: 20}, Power: 100}
		}
		return orders
	}

	referee := game.NewReferee(game.FindLeague("bronze"), "any seed")
	for !referee.Over() {
		referee.Step([2]game.Orders{decide(referee.View(game.Home)), decide(referee.View(game.Away))})
	}
	result := referee.Result()
	fmt.Printf("%d-%d, in %d events\n", result.Score.Home, result.Score.Away, len(result.Events))
	// Output: 2-6, in 362 events
}
