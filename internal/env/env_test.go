package env

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
)

func TestTheViewIsTheOneThatTheAPIGives(t *testing.T) {
	for _, league := range game.Leagues {
		referee, owners := game.NewReferee(league, "aa"), map[game.Side]bool{}
		for referee.Tick() < 300 {
			var orders [2]game.Orders
			for side := range game.Side(2) {
				view := referee.View(side)
				for player := range game.Squad {
					orders[side][player] = game.Order{Action: game.Move, Target: view.Ball.Pos.Ground()}
				}
				if view.Owner.Side == side && view.Tick%3 == 0 {
					orders[side][view.Owner.Player] = game.Order{
						Action: game.Kick, Target: game.Vec{X: 60, Y: 17}, Power: 90, Lift: 5,
					}
				}
			}
			referee.Step(orders)

			view := referee.View(game.Home)
			owners[view.Owner.Side] = true
			var got, want any
			encoded, _ := json.Marshal(apitypes.NewView(league, &view))
			if json.Unmarshal(appendView(nil, league, &view), &got) != nil || json.Unmarshal(encoded, &want) != nil ||
				!reflect.DeepEqual(got, want) {
				t.Fatalf("got %s\nwant %s", appendView(nil, league, &view), encoded)
			}
		}
		if len(owners) != 3 {
			t.Errorf("%s: the ball was only with %v", league.Name, owners)
		}
	}
}
