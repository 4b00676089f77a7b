package apitypes

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
)

// View is the argument of decide.
type View struct {
	Tick       int       `json:"tick"`
	TicksTotal int       `json:"ticksTotal"`
	DT         float64   `json:"dt"`
	Side       string    `json:"side"`
	Score      Mine[int] `json:"score"`
	Field      Field     `json:"field"`
	Rules      ViewRules `json:"rules"`
	Me         ViewTeam  `json:"me"`
	Opp        ViewTeam  `json:"opp"`
	Ball       ViewBall  `json:"ball"`
}

// Field is the pitch's size.
type Field struct {
	Length float64    `json:"length"`
	Width  float64    `json:"width"`
	GoalY  [2]float64 `json:"goalY"`
}

// ViewRules is the part of the rules that a view carries.
type ViewRules struct {
	League string `json:"league"`
	Squad  int    `json:"squad"`
}

// ViewTeam is one side in a view.
type ViewTeam struct {
	Players [game.Squad]game.Player `json:"players"`
}

// ViewBall is the ball in a view.
type ViewBall struct {
	game.Ball
	Owner *ViewOwner `json:"owner"`
}

// ViewOwner is who has the ball in a view.
type ViewOwner struct {
	Side   string `json:"side" jsonschema:"me or opp"`
	Player int    `json:"player"`
}

func fieldOf(l *game.League) Field { return Field{l.Length, l.Width, l.GoalY} }

// NewView renders a view as decide gets it. It is nil for nil.
func NewView(league *game.League, v *game.View) *View {
	if v == nil {
		return nil
	}
	out := &View{
		Tick: v.Tick, TicksTotal: game.Ticks, DT: league.TickSeconds, Side: v.Side.String(),
		Score: Mine[int]{v.MyGoals, v.OppGoals},
		Field: fieldOf(league), Rules: ViewRules{league.Name, game.Squad}, Me: ViewTeam{v.Me}, Opp: ViewTeam{v.Opp},
		Ball: ViewBall{Ball: v.Ball},
	}
	switch v.Owner.Side {
	case v.Side:
		out.Ball.Owner = &ViewOwner{"me", v.Owner.Player}
	case v.Side.Other():
		out.Ball.Owner = &ViewOwner{"opp", v.Owner.Player}
	}
	return out
}

// Ticks is what one bot saw and did, in its own coordinates.
type Ticks struct {
	Side  string `json:"side"`
	Ticks []Tick `json:"ticks" jsonschema:"ends early if the bot forfeited"`
}

// Tick is one call to decide.
type Tick struct {
	Tick     int             `json:"tick"`
	View     *View           `json:"view,omitempty"`
	Orders   []Order         `json:"orders" jsonschema:"as the referee read them"`
	Logs     []match.Log     `json:"logs"`
	Ops      int64           `json:"ops"`
	Drawings []match.Drawing `json:"drawings"`
	Trimmed  bool            `json:"trimmed,omitempty" jsonschema:"the reply grew too large, so this tick's logs and drawings are left out"`
}

// Order is one player's order.
type Order struct {
	Player int   `json:"player"`
	Move   *Move `json:"move,omitempty"`
	Kick   *Kick `json:"kick,omitempty"`
}

// Move is where and how fast to run.
type Move struct {
	game.Vec
	Speed game.Optional[float64] `json:"speed,omitzero"`
}

// Kick is where, how hard and how high to kick.
type Kick struct {
	game.Vec
	Power float64 `json:"power"`
	Lift  float64 `json:"lift,omitempty"`
}

// NewTicks renders one side's trace.
func NewTicks(league *game.League, side game.Side, trace []match.TickTrace) Ticks {
	return Ticks{side.String(), List(trace, func(t match.TickTrace) Tick {
		out := Tick{
			Tick: t.Tick, View: NewView(league, t.View), Ops: t.Ops, Trimmed: t.Trimmed, Orders: []Order{},
			Logs: append([]match.Log{}, t.Logs...), Drawings: append([]match.Drawing{}, t.Drawings...),
		}
		for player, order := range t.Orders {
			switch order.Action {
			case game.Move:
				out.Orders = append(out.Orders, Order{Player: player, Move: &Move{order.Target, order.Speed}})
			case game.Kick:
				out.Orders = append(out.Orders, Order{
					Player: player, Kick: &Kick{order.Target, order.Power, order.Lift},
				})
			}
		}
		return out
	})}
}
