package game

import "math"

// Shape is the outer form of what decide returned.
type Shape uint8

// The shapes of a reply.
const (
	NoOrders     Shape = iota // neither of the others
	OrdersObject              // {orders: [...]}
	BareArray
)

// Reply is what decide returned, copied out of JavaScript but not yet judged.
type Reply struct {
	Shape   Shape
	Length  int     // of the whole array
	Entries []Entry // the first MaxEntries at most
}

// Entry is one element of the orders array. A value that is not a number is NaN.
type Entry struct {
	Player         float64
	PlayerIsString bool // Player was one of "0" to "4"
	Move, Kick     Target
	// Misplaced says that a speed stood anywhere but in the move, or a lift anywhere but in the kick.
	Misplaced bool
}

// Target is an entry's move or kick. Null and undefined are not Present.
type Target struct {
	Present bool
	X, Y    float64
	// Power and Lift are a kick's, and Speed a move's. In a league that lacks one, only its presence matters.
	Power, Lift, Speed Optional[float64]
}

// Action is what a player is told to do.
type Action uint8

// The actions. A player with no order brakes.
const (
	Brake Action = iota
	Move
	Kick
)

// Order is one player's order for one tick, within range and in the team's own view.
type Order struct {
	Action      Action
	Target      Vec
	Power, Lift float64           // of a kick
	Speed       Optional[float64] // of a move; the league's MaxSpeed if absent
}

// Orders holds a side's orders, by player.
type Orders [Squad]Order

// Slip is a kind of mistake in a reply. It costs at most that order, and earns a Warning.
type Slip string

// The slips.
const (
	SlipBareArray       Slip = "bare_array"
	SlipNoOrders        Slip = "no_orders"
	SlipTooMany         Slip = "too_many"
	SlipPlayerString    Slip = "player_string"
	SlipBadPlayer       Slip = "bad_player"
	SlipMoveAndKick     Slip = "move_and_kick"
	SlipNoAction        Slip = "no_action"
	SlipNoPower         Slip = "no_power"
	SlipNotFinite       Slip = "not_finite"
	SlipDuplicate       Slip = "duplicate"
	SlipClamped         Slip = "clamped"
	SlipKickWithoutBall Slip = "kick_without_ball"
	SlipSpeedIgnored    Slip = "speed_ignored" // the league has no Legs
	SlipLiftIgnored     Slip = "lift_ignored"  // the league has no Air
	SlipBadSpeed        Slip = "bad_speed"
	SlipBadLift         Slip = "bad_lift"
	SlipSpeedClamped    Slip = "speed_clamped"
	SlipLiftClamped     Slip = "lift_clamped"
	SlipMisplaced       Slip = "misplaced"
)

// NoPlayer is the Player of a Warning that is about no single player.
const NoPlayer = -1

// Warning counts one kind of slip through a match.
type Warning struct {
	Slip      Slip `json:"slip"`
	Count     int  `json:"count"`
	FirstTick int  `json:"firstTick"`
	Player    int  `json:"player"` // at FirstTick
}

// ReadOrders judges a side's reply for the current tick, and notes its slips.
func (r *Referee) ReadOrders(side Side, reply *Reply) Orders {
	var orders Orders
	switch reply.Shape {
	case NoOrders:
		r.warn(side, SlipNoOrders, NoPlayer)
		return orders
	case BareArray:
		r.warn(side, SlipBareArray, NoPlayer)
	}
	if reply.Length > MaxEntries {
		r.warn(side, SlipTooMany, NoPlayer)
	}
	for i := range min(len(reply.Entries), MaxEntries) {
		entry := &reply.Entries[i]
		if entry.Player != math.Trunc(entry.Player) || entry.Player < 0 || entry.Player >= Squad {
			r.warn(side, SlipBadPlayer, NoPlayer)
			continue
		}
		player := int(entry.Player)
		order := r.readEntry(PlayerID{side, player}, entry)
		if order.Action == Brake {
			continue
		}
		if orders[player].Action != Brake {
			r.warn(side, SlipDuplicate, player)
		}
		orders[player] = order
	}
	for player, order := range orders {
		if order.Action == Kick && r.ownerID() != (PlayerID{side, player}) {
			r.warn(side, SlipKickWithoutBall, player)
		}
	}
	return orders
}

// readEntry returns the zero Order for an entry that must be ignored.
func (r *Referee) readEntry(id PlayerID, entry *Entry) Order {
	warn := func(slip Slip) { r.warn(id.Side, slip, id.Player) }
	if entry.PlayerIsString {
		warn(SlipPlayerString)
	}
	if entry.Move.Present && entry.Kick.Present {
		warn(SlipMoveAndKick)
	}

	var order Order
	switch kick, move := &entry.Kick, &entry.Move; {
	case kick.Present && (!move.Present || r.ownerID() == id):
		order = Order{Action: Kick, Target: Vec{kick.X, kick.Y}, Power: kick.Power.Or(r.league.MaxPower)}
		if !kick.Power.Present {
			warn(SlipNoPower)
		}
	case move.Present:
		order = Order{Action: Move, Target: Vec{move.X, move.Y}}
	default:
		warn(SlipNoAction)
		return Order{}
	}
	if !finite(order.Target.X) || !finite(order.Target.Y) || !finite(order.Power) {
		warn(SlipNotFinite)
		return Order{}
	}

	far := r.league.MaxCoordinate
	clamped := Order{
		Action: order.Action,
		Target: Vec{min(max(order.Target.X, -far), far), min(max(order.Target.Y, -far), far)},
		Power:  min(max(order.Power, 0), r.league.MaxPower),
	}
	if clamped != order {
		warn(SlipClamped)
	}
	if entry.Misplaced && r.league.Legs != nil {
		warn(SlipMisplaced)
	}
	if order.Action == Kick {
		return r.withLift(id, clamped, entry.Kick.Lift)
	}
	return r.withSpeed(id, clamped, entry.Move.Speed)
}

func (r *Referee) withSpeed(id PlayerID, order Order, speed Optional[float64]) Order {
	switch legs := r.league.Legs; {
	case !speed.Present:
	case legs == nil:
		r.warn(id.Side, SlipSpeedIgnored, id.Player)
	case !finite(speed.Value):
		r.warn(id.Side, SlipBadSpeed, id.Player)
		return Order{}
	default:
		if order.Speed = Some(min(max(speed.Value, 0), legs.SprintSpeed)); order.Speed != speed {
			r.warn(id.Side, SlipSpeedClamped, id.Player)
		}
	}
	return order
}

func (r *Referee) withLift(id PlayerID, order Order, lift Optional[float64]) Order {
	switch air := r.league.Air; {
	case !lift.Present:
	case air == nil:
		r.warn(id.Side, SlipLiftIgnored, id.Player)
	case !finite(lift.Value):
		r.warn(id.Side, SlipBadLift, id.Player)
		return Order{}
	default:
		if order.Lift = min(max(lift.Value, 0), air.MaxLift); order.Lift != lift.Value {
			r.warn(id.Side, SlipLiftClamped, id.Player)
		}
	}
	return order
}

func finite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

func (r *Referee) warn(side Side, slip Slip, player int) {
	for i := range r.warnings[side] {
		if warning := &r.warnings[side][i]; warning.Slip == slip {
			warning.Count++
			return
		}
	}
	r.warnings[side] = append(r.warnings[side], Warning{Slip: slip, Count: 1, FirstTick: r.tick, Player: player})
}

// Warnings returns a side's slips so far, in order of first appearance.
func (r *Referee) Warnings(side Side) []Warning { return r.warnings[side] }
