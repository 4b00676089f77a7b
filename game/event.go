package game

import "encoding/json"

// EventType says what happened.
type EventType string

// The event types.
const (
	KickOffEvent EventType = "kickoff"
	DrillEvent   EventType = "drill" // in place of the first kick-off; its Side is the position's own
	ForfeitEvent EventType = "forfeit"
	KickEvent    EventType = "kick"
	GoalEvent    EventType = "goal"
	ControlEvent EventType = "control"
	TackleEvent  EventType = "tackle"
	EndEvent     EventType = "end"
)

// Reason says why a team forfeited.
type Reason string

// The reasons for a forfeit.
const (
	Exception Reason = "exception"
	Ops       Reason = "ops"
	Memory    Reason = "memory"
	Stack     Reason = "stack"
	Timeout   Reason = "timeout"
)

// Event is one thing that happened, in absolute coordinates. Its type decides which other fields it has.
type Event struct {
	Tick   int            `json:"tick"`
	Type   EventType      `json:"type"`
	Side   Side           `json:"side"`
	Player int            `json:"player"`
	From   int            `json:"from"` // the player who was tackled
	Kicker *PlayerID      `json:"kicker"`
	Pos    Vec3           `json:"pos"`
	Vel    Vec3           `json:"vel"`
	Caught Optional[bool] `json:"caught,omitzero"` // by a keeper, with its hands
	Reason Reason         `json:"reason"`
	Score  Score          `json:"score"`
	Winner Side           `json:"winner"`
}

// MarshalJSON writes the fields of the event's type and no others.
func (e Event) MarshalJSON() ([]byte, error) {
	out := struct {
		Tick   int            `json:"tick"`
		Type   EventType      `json:"type"`
		Side   *Side          `json:"side,omitempty"`
		Player *int           `json:"player,omitempty"`
		From   *int           `json:"from,omitempty"`
		Kicker **PlayerID     `json:"kicker,omitempty"` // present but null before the first kick
		Pos    *Vec3          `json:"pos,omitempty"`
		Vel    *Vec3          `json:"vel,omitempty"`
		Caught Optional[bool] `json:"caught,omitzero"`
		Reason Reason         `json:"reason,omitempty"`
		Score  *Score         `json:"score,omitempty"`
		Winner *Side          `json:"winner,omitempty"`
	}{Tick: e.Tick, Type: e.Type, Side: &e.Side}
	switch e.Type {
	case DrillEvent:
		out.Score = &e.Score
	case ForfeitEvent:
		out.Reason = e.Reason
	case KickEvent:
		out.Player, out.Pos, out.Vel = &e.Player, &e.Pos, &e.Vel
	case GoalEvent:
		out.Kicker, out.Pos, out.Score = &e.Kicker, &e.Pos, &e.Score
	case ControlEvent:
		out.Player, out.Kicker, out.Pos, out.Caught = &e.Player, &e.Kicker, &e.Pos, e.Caught
	case TackleEvent:
		out.Player, out.From, out.Pos = &e.Player, &e.From, &e.Pos
	case EndEvent:
		out.Side, out.Score, out.Winner = nil, &e.Score, &e.Winner
	}
	return json.Marshal(out)
}
