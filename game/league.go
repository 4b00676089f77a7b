// Package game is the referee. It is pure: no clock, no I/O and no randomness but the seed's.
//
// Results must be the same bits on every platform, so each product that feeds a sum is wrapped in float64(),
// which forbids a fused multiply-add, and expressions keep the order that docs/rules.md gives them.
package game

// Squad is the number of players on a side.
const Squad = 5

// League holds the constants of one set of rules. Distances are in field units and speeds in units a second.
type League struct {
	Name string
	// Version changes with any change to physics or to op counting.
	Version int

	Ticks       int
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

	Formation [Squad]Vec // in a team's own view
	Jitter    float64    // how far either way a kick-off moves an outfield player

	MaxEntries    int     // entries read from one reply
	MaxCoordinate float64 // order targets are clamped to this, either way
}

// Wood is the current league.
var Wood = League{
	Name:    "wood",
	Version: 1,

	Ticks:       900,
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

	MaxEntries:    32,
	MaxCoordinate: 1e6,
}

// halfLength is the x of the goal lines in the referee's own coordinates, which put 0 on the halfway line so that
// mirroring is an exact change of sign.
func (l *League) halfLength() float64 { return float64(l.Length / 2) }
