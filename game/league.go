// Package game is the referee. It is pure: no clock, no I/O and no randomness but the seed's.
//
// Choose a [League], make a [Referee], and until it is over give each side its [View] and call [Referee.Step] with
// their [Orders]. Step trusts them to be in range; [Referee.ReadOrders] makes them so from anything that a bot may
// return.
//
// Results must be the same bits on every platform, so each product that feeds a sum is wrapped in float64(),
// which forbids a fused multiply-add, and expressions keep the order that docs/rules.md gives them.
package game

import "slices"

// These are the same in every league.
const (
	Squad      = 5   // players on a side
	Ticks      = 900 // in a whole match
	MaxEntries = 32  // read from one reply
)

// Keeper is the player who starts in goal, and who has hands in a league with Air.
const Keeper = 0

// League holds the constants of one set of rules. Distances are in field units and speeds in units a second.
type League struct {
	Name string
	// Version is stored with each match. A released league never changes, so it is always 1.
	Version int

	TickSeconds float64

	Length, Width float64
	GoalY         [2]float64

	MaxSpeed     float64
	Acceleration float64 // units a second, each second
	Arrival      float64 // a player runs no faster than this times the distance left

	ControlRadius     float64
	KickImmunityTicks int
	MaxPower          float64
	MaxKickSpeed      float64
	BallFriction      float64
	// BallSpeedKept is 1 - BallFriction*TickSeconds, spelt out because that expression rounds differently.
	BallSpeedKept float64

	TackleChance     float64
	TackleGraceTicks int // ticks without tackles after one is won
	// FirstTouch is the chance of a tackle in the very tick that a loose ball is taken. With 0 there is no contest.
	FirstTouch float64

	// Legs and Air are nil in a league that lacks them.
	Legs *Legs
	Air  *Air

	Formation [Squad]Vec // in a team's own view
	Jitter    float64    // how far either way a kick-off moves an outfield player

	MaxCoordinate float64 // order targets are clamped to this, either way
}

// Legs are the rules of effort: sprinting, stamina, and balls too hard to take.
type Legs struct {
	SprintSpeed float64 `json:"sprintSpeed"`
	Stamina     float64 `json:"stamina"`  // at the start, and at most
	Recovery    float64 `json:"recovery"` // stamina a tick, for each unit of speed below MaxSpeed
	// A loose ball's reach shrinks by ReachLoss for each unit of its speed above EasyBallSpeed.
	EasyBallSpeed float64 `json:"easyBallSpeed"`
	ReachLoss     float64 `json:"reachLoss"`
}

// Air is the rules of height: lifted kicks, keepers' hands, and aim error.
type Air struct {
	MaxLift float64 `json:"maxLift"`
	Gravity float64 `json:"gravity"`
	Bounce  float64 `json:"bounce"` // the share of its downward speed that a ball rises with
	Settle  float64 `json:"settle"` // a bounce slower than this ends on the ground

	Head     float64 `json:"head"`  // the highest ball that a player can take
	Hands    float64 `json:"hands"` // the same for a keeper in its box
	Crossbar float64 `json:"crossbar"`
	Box      Box     `json:"box"`
	// FirstTouch replaces the league's for a ball that is taken in the air.
	FirstTouch float64 `json:"firstTouch"`
	Aim        Aim     `json:"aim"`
}

// Box is where a keeper has hands: within Depth of its goal line, and between the two Y.
type Box struct {
	Depth float64    `json:"depth"`
	Y     [2]float64 `json:"y"`
}

// Aim is how far a kick may turn to either side, as a tangent: the sum of these at full power, at full lift, and with
// an opponent in reach of the ball.
type Aim struct {
	Power   float64 `json:"power"`
	Lift    float64 `json:"lift"`
	Pressed float64 `json:"pressed"`
}

// Leagues lists every league, lowest first. Each adds to the one below, whose bots play in it unchanged.
var Leagues = []*League{&Wood, &Bronze, &Silver}

// Lowest is the league of a newcomer, and of a request that names none.
func Lowest() *League { return Leagues[0] }

// Highest is the league with the most rules.
func Highest() *League { return Leagues[len(Leagues)-1] }

// FindLeague returns the league with exactly this name, or nil.
func FindLeague(name string) *League {
	for _, league := range Leagues {
		if league.Name == name {
			return league
		}
	}
	return nil
}

// Above returns the next league up, or nil.
func (l *League) Above() *League {
	if i := slices.Index(Leagues, l); i >= 0 && i+1 < len(Leagues) {
		return Leagues[i+1]
	}
	return nil
}

// Wood is positions and passing.
var Wood = League{
	Name:    "wood",
	Version: 1,

	TickSeconds: 0.1,

	Length: 60,
	Width:  40,
	GoalY:  [2]float64{16, 24},

	MaxSpeed:     4,
	Acceleration: 8,
	Arrival:      3,

	ControlRadius:     2,
	KickImmunityTicks: 2,
	MaxPower:          100,
	MaxKickSpeed:      20,
	BallFriction:      0.7,
	BallSpeedKept:     0.93,

	TackleChance:     0.08,
	TackleGraceTicks: 10,

	Formation: [Squad]Vec{{3, 20}, {18, 10}, {18, 30}, {12, 20}, {23, 20}},
	Jitter:    2,

	MaxCoordinate: 1e6,
}

// Bronze adds first touch, sprinting and hard balls.
var Bronze = Wood.with("bronze", func(l *League) {
	l.FirstTouch = 0.2
	l.Legs = &Legs{SprintSpeed: 6, Stamina: 100, Recovery: 0.25, EasyBallSpeed: 10, ReachLoss: 0.08}
})

// Silver adds the ball in the air, a keeper with hands, and aim error.
var Silver = Bronze.with("silver", func(l *League) {
	l.Air = &Air{
		MaxLift: 16, Gravity: 20, Bounce: 0.5, Settle: 3,
		Head: 1.5, Hands: 4, Crossbar: 2.5, Box: Box{Depth: 8, Y: [2]float64{10, 30}}, FirstTouch: 0.4,
		Aim: Aim{Power: 0.02, Lift: 0.06, Pressed: 0.04},
	}
})

func (l League) with(name string, add func(*League)) League {
	l.Name = name
	add(&l)
	return l
}

// halfLength is the x of the goal lines in the referee's own coordinates, which put 0 on the halfway line so that
// mirroring is an exact change of sign.
func (l *League) halfLength() float64 { return float64(l.Length / 2) }

// FirstWith returns the lowest league that has something, such as Legs.
func FirstWith(has func(*League) bool) *League { return Leagues[slices.IndexFunc(Leagues, has)] }
