package apitypes

import "github.com/football-code-arena/arena/game"

// Rules holds every number that a match depends on, and the server's limits.
type Rules struct {
	RulesVersion
	Engine string  `json:"engine"`
	Squad  int     `json:"squad"`
	Ticks  int     `json:"ticks"`
	DT     float64 `json:"dt"`
	Field  Field   `json:"field"`

	MaxSpeed          float64              `json:"maxSpeed"`
	Accel             float64              `json:"accel"`
	Arrival           float64              `json:"arrival" jsonschema:"a player runs no faster than this times the distance left"`
	ControlRadius     float64              `json:"controlRadius"`
	KickImmunityTicks int                  `json:"kickImmunityTicks"`
	MaxKickSpeed      float64              `json:"maxKickSpeed"`
	BallFriction      float64              `json:"ballFriction"`
	TackleChance      float64              `json:"tackleChance" jsonschema:"each tick that an opponent is within controlRadius of the carrier"`
	TackleGraceTicks  int                  `json:"tackleGraceTicks" jsonschema:"ticks without tackles after one is won"`
	Formation         [game.Squad]game.Vec `json:"formation"`
	KickOffJitter     float64              `json:"kickOffJitter"`
	FirstTouch        float64              `json:"firstTouch" jsonschema:"the chance of a tackle in the tick that a loose ball is taken"`
	Legs              *game.Legs           `json:"legs,omitempty" jsonschema:"sprinting and hard balls, in a league that has them"`
	Air               *game.Air            `json:"air,omitempty" jsonschema:"height, hands and aim error, in a league that has them"`

	Limits Limits `json:"limits"`
}

// Limits are what a bot, and a team, may use.
type Limits struct {
	CodeBytes     int   `json:"codeBytes"`
	TickOps       int   `json:"tickOps"`
	MatchOps      int   `json:"matchOps"`
	TickCPUMs     int64 `json:"tickCpuMs"`
	MatchCPUMs    int64 `json:"matchCpuMs"`
	MemoryBytes   int   `json:"memoryBytes"`
	CallDepth     int   `json:"callDepth"`
	OrdersPerTick int   `json:"ordersPerTick"`

	CooldownMs              int64   `json:"cooldownMs"`
	CPUShare                float64 `json:"cpuShare" jsonschema:"the share of a core that a team's requests may average"`
	CPUBurstMs              int64   `json:"cpuBurstMs"`
	ComparePairs            int     `json:"comparePairs"`
	CompareOpponents        int     `json:"compareOpponents"`
	CompareCPUMs            int64   `json:"compareCpuMs"`
	FailedChallengesPerHour int     `json:"failedChallengesPerHour"`
}

// NewRules renders a league.
func NewRules(l *game.League, engine string, limits Limits) Rules {
	return Rules{
		RulesVersion: RulesVersion{l.Name, l.Version}, Engine: engine, Squad: game.Squad, Ticks: game.Ticks,
		DT:    l.TickSeconds,
		Field: fieldOf(l), MaxSpeed: l.MaxSpeed, Accel: l.Acceleration,
		Arrival: l.Arrival, ControlRadius: l.ControlRadius,
		KickImmunityTicks: l.KickImmunityTicks, MaxKickSpeed: l.MaxKickSpeed, BallFriction: l.BallFriction,
		TackleChance: l.TackleChance, TackleGraceTicks: l.TackleGraceTicks,
		Formation: l.Formation, KickOffJitter: l.Jitter,
		FirstTouch: l.FirstTouch, Legs: l.Legs, Air: l.Air, Limits: limits,
	}
}
