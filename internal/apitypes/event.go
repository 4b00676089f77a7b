package apitypes

import (
	"encoding/json"

	"github.com/football-code-arena/arena/game"
)

// Event is one of the referee's, with a cause if it is a goal.
type Event struct {
	game.Event
	Cause *Cause `json:"cause,omitempty"`
}

// MarshalJSON writes the event's own fields, and the cause beside them.
func (e Event) MarshalJSON() ([]byte, error) {
	event, err := json.Marshal(e.Event)
	if err != nil || e.Cause == nil {
		return event, err
	}
	cause, err := json.Marshal(e.Cause)
	return append(append(append(event[:len(event)-1], `,"cause":`...), cause...), '}'), err
}

// Cause is how a goal came about.
type Cause struct {
	How      string   `json:"how" jsonschema:"tackle, first_touch, interception, catch, own_goal, or kickoff (in a drill, position) if the conceding side never had the ball"`
	LostBy   *int     `json:"lostBy" jsonschema:"the conceding side's player who lost the ball"`
	LostAt   int      `json:"lostAt" jsonschema:"the tick of that tackle, kick or kick-off"`
	ShotAt   int      `json:"shotAt"`
	ShotFrom game.Vec `json:"shotFrom"`
	Air      string   `json:"air,omitempty" jsonschema:"lob if the shot was lifted, or cross if the pass before it was"`
}

// NewEvents explains the goals among a match's events.
func NewEvents(events []game.Event) []Event {
	out := make([]Event, len(events))
	for i, event := range events {
		if out[i].Event = event; event.Type != game.GoalEvent {
			continue
		}
		c := game.CauseOf(events[:i+1])
		out[i].Cause = &Cause{
			How: string(c.How), Air: string(c.Flight), LostAt: c.LostAt, ShotAt: c.ShotAt,
			ShotFrom: game.Vec{X: tenths(c.ShotFrom.X), Y: tenths(c.ShotFrom.Y)},
		}
		if c.LostBy != game.NoPlayer {
			out[i].Cause.LostBy = &c.LostBy
		}
	}
	return out
}
