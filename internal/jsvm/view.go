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
	shape, text := vm.newShape, vm.internedText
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
		league:  text(game.Lowest().Name),
	}
}

func (vm *VM) newShape(names ...string) uintptr {
	example := q.XJS_NewObject(vm.tls, vm.ctx) // never released: it keeps the shape alive
	for _, name := range names {
		vm.define(example, name, undefined, q.MJS_PROP_C_W_E)
	}
	return objectOf(example).Fshape
}

func (vm *VM) internedText(s string) value { return q.XJS_AtomToString(vm.tls, vm.ctx, vm.atom(s)) }

// leagueParts are the names and shapes that only some leagues have; the others' are zero.
type leagueParts struct {
	name         value
	player, vec3 uintptr
	speed, lift  uint32
}

// prepareLeague adds a league's own parts to the empty heap. They cannot be made once for all leagues: a bot pays ops
// when the engine's tables of names grow, so one more name at the start would change a released league's op counts.
func (vm *VM) prepareLeague() {
	vm.ofLeague = leagueParts{name: vm.layouts.league}
	if vm.League != game.Lowest() {
		vm.ofLeague.name = vm.internedText(vm.League.Name)
	}
	if vm.League.Legs != nil {
		vm.ofLeague.player, vm.ofLeague.speed = vm.newShape("pos", "vel", "stamina"), vm.atom("speed")
	}
	if vm.League.Air != nil {
		vm.ofLeague.vec3, vm.ofLeague.lift = vm.newShape("x", "y", "z"), vm.atom("lift")
	}
}

// newView builds a fresh view, which the bot may keep or change.
func (vm *VM) newView(view *game.View) value {
	l, league := &vm.layouts, vm.League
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
		integer(game.Ticks),
		number(league.TickSeconds),
		retain(l.sides[view.Side]),
		vm.newObject(l.score, integer(int32(view.MyGoals)), integer(int32(view.OppGoals))),
		vm.newObject(l.field, number(league.Length), number(league.Width),
			vm.newArray(number(league.GoalY[0]), number(league.GoalY[1]))),
		vm.newObject(l.rules, retain(vm.ofLeague.name), integer(game.Squad)),
		vm.newTeam(&view.Me),
		vm.newTeam(&view.Opp),
		vm.newObject(l.ball, vm.newVec3(&view.Ball.Pos), vm.newVec3(&view.Ball.Vel), owner),
	)
}

func (vm *VM) newTeam(team *[game.Squad]game.Player) value {
	var players [game.Squad]value
	for i := range team {
		if p := &team[i]; p.Stamina.Present {
			players[i] = vm.newObject(vm.ofLeague.player, vm.newVec(p.Pos), vm.newVec(p.Vel), number(p.Stamina.Value))
		} else {
			players[i] = vm.newObject(vm.layouts.player, vm.newVec(p.Pos), vm.newVec(p.Vel))
		}
	}
	return vm.newObject(vm.layouts.team, vm.newArray(players[:]...))
}

func (vm *VM) newVec3(v *game.Vec3) value {
	if !v.Z.Present {
		return vm.newVec(v.Ground())
	}
	return vm.newObject(vm.ofLeague.vec3, number(v.X), number(v.Y), number(v.Z.Value))
}

func (vm *VM) newVec(v game.Vec) value { return vm.newObject(vm.layouts.vec, number(v.X), number(v.Y)) }
