package position

import (
	"cmp"
	"fmt"
	"math"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/problem"
)

// slack forgives the rounding in a view that was really played, or was copied with a few decimals.
const slack = 0.02

// A checker reads one field after another, and keeps the first fault. After one, its values are safe but mean nothing.
type checker struct {
	name  string
	rules *game.League
	err   error
}

func (c *checker) refuse(id, field string, args ...any) {
	if c.err == nil {
		c.err = problem.New(problem.BadRequest, id, append(args, "field", c.name+"."+field)...)
	}
}

func (c *checker) given(field string, value *float64) float64 {
	if value == nil {
		c.refuse("position.missing", field)
		return 0
	}
	return *value
}

func (c *checker) within(field string, value, low, high float64) float64 {
	if value < low-slack || value > high+slack {
		c.refuse("position.out_of_range", field, "value", value, "low", low, "high", high, "league", c.rules.Name)
	}
	return min(max(value, low), high)
}

func (c *checker) whole(field string, value float64, most int) int {
	if value != math.Trunc(value) || value < 0 || value > float64(most) {
		c.refuse("position.not_whole", field, "value", value, "high", most)
		return 0
	}
	return int(value)
}

func (c *checker) place(field string, v *vec) game.Vec {
	if v == nil {
		c.refuse("position.missing", field)
		return game.Vec{}
	}
	return game.Vec{
		X: c.within(field+".x", c.given(field+".x", v.X), 0, c.rules.Length),
		Y: c.within(field+".y", c.given(field+".y", v.Y), 0, c.rules.Width),
	}
}

// velocity is 0 on any axis that is left out.
func (c *checker) velocity(field string, v *vec, limit float64) game.Vec {
	v = cmp.Or(v, &vec{})
	vel := game.Vec{X: *cmp.Or(v.X, new(0.0)), Y: *cmp.Or(v.Y, new(0.0))}
	if speed := math.Hypot(vel.X, vel.Y); speed > limit+slack {
		c.refuse("position.too_fast", field, "speed", fmt.Sprintf("%.4g", speed),
			"limit", limit, "league", c.rules.Name)
	}
	return vel
}

func (c *checker) height(z, vz float64) (pos, vel game.Optional[float64]) {
	var most float64
	if c.rules.Air != nil {
		// A tick's fall may be added to the speed of the highest kick.
		most = c.rules.Air.MaxLift + c.rules.Air.Gravity*c.rules.TickSeconds
	}
	return game.Some(c.within("ball.pos.z", z, 0, c.rules.Ceiling())), game.Some(c.within("ball.vel.z", vz, -most, most))
}

func (c *checker) team(field string, t team) (players [game.Squad]game.Player) {
	if len(t.Players) != game.Squad {
		c.refuse("position.squad", field, "count", len(t.Players), "squad", game.Squad)
		return players
	}
	for i, p := range t.Players {
		at := fmt.Sprintf("%s[%d]", field, i)
		players[i].Pos, players[i].Vel = c.place(at+".pos", p.Pos), c.velocity(at+".vel", p.Vel, c.rules.TopSpeed())
		if legs := c.rules.Legs; legs != nil && p.Stamina != nil {
			players[i].Stamina = game.Some(c.within(at+".stamina", *p.Stamina, 0, legs.Stamina))
		}
	}
	return players
}
