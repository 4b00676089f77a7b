package jsvm

import (
	q "modernc.org/libquickjs"

	"github.com/football-code-arena/arena/game"
)

// layouts holds a shape for each kind of object in a view, so that building one looks up no names.
type layouts struct {
	view, score, field, rules, team, player, ball, owner, vec, opsLeft, empty uintptr

	sides           [2]value
	me, opp, league value
}

func (vm *VM) prepareLayouts() {
	shape := func(names ...string) uintptr {
		example := q.XJS_NewObject(vm.tls, vm.ctx) // never released: it keeps the shape alive
		for _, name := range names {
			vm.define(example, name, undefined, q.MJS_PROP_C_W_E)
		}
		return objectOf(example).Fshape
	}
	text := func(s string) value { return q.XJS_AtomToString(vm.tls, vm.ctx, vm.atom(s)) }
	vm.layouts = layouts{
		view:    shape("tick", "ticksTotal", "dt", "side", "score", "field", "rules", "me", "opp", "ball"),
		score:   shape("me", "opp"),
		field:   shape("length", "width", "goalY"),
		rules:   shape("league", "squad"),
		team:    shape("players"),
		player:  shape("pos", "vel"),
		ball:    shape("pos", "vel", "owner"),
		owner:   shape("side", "player"),
		vec:     shape("x", "y"),
		opsLeft: shape("tick", "match"),
		empty:   shape(),
		sides:   [2]value{text(game.Home.String()), text(game.Away.String())},
		me:      text("me"),
		opp:     text("opp"),
		league:  text(vm.config.League.Name),
	}
}

// newView builds a fresh view, which the bot may keep or change.
func (vm *VM) newView(view *game.View) value {
	l, league := &vm.layouts, vm.config.League
	owner := null
	if view.Owner.Side != game.Nobody {
		side := l.opp
		if view.Owner.Side == view.Side {
			side = l.me
		}
		owner = vm.newObject(l.owner, retain(side), integer(int32(view.Owner.Player)))
	}
	return vm.newObject(l.view,
		integer(int32(view.Tick)),
		integer(int32(league.Ticks)),
		number(league.TickSeconds),
		retain(l.sides[view.Side]),
		vm.newObject(l.score, integer(int32(view.MyGoals)), integer(int32(view.OppGoals))),
		vm.newObject(l.field, number(league.Length), number(league.Width), vm.newArray(number(league.GoalY[0]), number(league.GoalY[1]))),
		vm.newObject(l.rules, retain(l.league), integer(game.Squad)),
		vm.newTeam(&view.Me),
		vm.newTeam(&view.Opp),
		vm.newObject(l.ball, vm.newVec(view.Ball.Pos), vm.newVec(view.Ball.Vel), owner),
	)
}

func (vm *VM) newTeam(bodies *[game.Squad]game.Body) value {
	var players [game.Squad]value
	for i := range bodies {
		players[i] = vm.newObject(vm.layouts.player, vm.newVec(bodies[i].Pos), vm.newVec(bodies[i].Vel))
	}
	return vm.newObject(vm.layouts.team, vm.newArray(players[:]...))
}

func (vm *VM) newVec(v game.Vec) value { return vm.newObject(vm.layouts.vec, number(v.X), number(v.Y)) }
