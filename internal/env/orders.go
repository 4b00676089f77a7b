package env

import (
	"math"
	"strconv"

	"github.com/football-code-arena/arena/game"
)

// order is one entry of orders, read as leniently as a bot's: a slip costs that order and earns a warning.
type order struct {
	Player number  `json:"player"`
	Move   *target `json:"move"`
	Kick   *target `json:"kick"`
	Speed  number  `json:"speed"`
	Lift   number  `json:"lift"`
}

type target struct {
	X     number `json:"x"`
	Y     number `json:"y"`
	Power number `json:"power"`
	Speed number `json:"speed"`
	Lift  number `json:"lift"`
}

// number is absent for null, and NaN for anything else that is not a number.
type number game.Optional[float64]

func (n *number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(string(data), 64)
	if *n = (number{value, string(data) != "null"}); err != nil {
		n.Value = math.NaN()
	}
	return nil
}

func (n number) optional() game.Optional[float64] { return game.Optional[float64](n) }
func (n number) orNaN() float64                   { return n.optional().Or(math.NaN()) }

func (t *target) read() game.Target {
	if t == nil {
		return game.Target{}
	}
	return game.Target{
		Present: true, X: t.X.orNaN(), Y: t.Y.orNaN(), Power: t.Power.optional(), Speed: t.Speed.optional(),
		Lift: t.Lift.optional(),
	}
}

func replyOf(orders []order) *game.Reply {
	reply := &game.Reply{
		Shape: game.OrdersObject, Length: len(orders), Entries: make([]game.Entry, min(len(orders), game.MaxEntries)),
	}
	for i := range reply.Entries {
		o := &orders[i]
		move, kick := o.Move.read(), o.Kick.read()
		reply.Entries[i] = game.Entry{
			Player: o.Player.orNaN(), Move: move, Kick: kick,
			Misplaced: o.Speed.Present || o.Lift.Present || move.Lift.Present || kick.Speed.Present,
		}
	}
	return reply
}
