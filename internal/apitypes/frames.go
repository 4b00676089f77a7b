package apitypes

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/problem"
)

// Frames are positions for a replay.
type Frames struct {
	Frames []Frame `json:"frames"`
}

// Frame is the state at the end of a tick, in absolute coordinates rounded to 0.01.
type Frame struct {
	Tick  int                   `json:"tick"`
	Ball  []float64             `json:"ball" jsonschema:"x and y, then z in a league with height"`
	Owner *game.PlayerID        `json:"owner"`
	Home  [game.Squad][]float64 `json:"home" jsonschema:"each player's x and y, then its stamina in a league that has it"`
	Away  [game.Squad][]float64 `json:"away"`
}

// NewFrames renders frames, the first of which is at firstTick.
func NewFrames(league *game.League, frames []game.Frame, firstTick int) Frames {
	numbers := func(s game.Spot, hasThird bool) []float64 {
		all := []float64{
			float64(s[0]) / game.SpotsPerUnit, float64(s[1]) / game.SpotsPerUnit, float64(s[2]) / game.SpotsPerUnit,
		}
		if hasThird {
			return all
		}
		return all[:2]
	}
	out := make([]Frame, len(frames))
	for i := range frames {
		frame := &frames[i]
		out[i] = Frame{Tick: firstTick + i, Ball: numbers(frame.Ball, league.Air != nil)}
		if frame.Owner.Side != game.Nobody {
			out[i].Owner = &frame.Owner
		}
		for p := range game.Squad {
			out[i].Home[p] = numbers(frame.Players[game.Home][p], league.Legs != nil)
			out[i].Away[p] = numbers(frame.Players[game.Away][p], league.Legs != nil)
		}
	}
	return Frames{out}
}

// Position renders the position after a tick of a match that has its replay, as a view from which a drill can start.
func Position(m *archive.Record, request PositionRequest) (*View, error) {
	side, err := ParseSide(request.Side)
	if err != nil {
		return nil, err
	}
	first, end := m.Drill.Span()
	if request.Tick < first || request.Tick >= end {
		return nil, problem.OutOfRange("tick", first, end-1)
	}
	view := m.League.PositionAfter(m.Replay.Events, m.Replay.Frames, request.Tick-first, max(side, game.Home))
	return NewView(m.League, &view), nil
}
