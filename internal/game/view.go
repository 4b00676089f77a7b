package game

import "math"

// View is what one side sees, mirrored so that it attacks +x. The rest of a bot's view comes from the League.
// A forfeit's view is stored as JSON.
type View struct {
	Tick     int         `json:"tick"`
	Side     Side        `json:"side"`
	MyGoals  int         `json:"myGoals"`
	OppGoals int         `json:"oppGoals"`
	Me       [Squad]Body `json:"me"`
	Opp      [Squad]Body `json:"opp"`
	Ball     Body        `json:"ball"`
	// Owner has the ball. Its Side is absolute, and Nobody when the ball is loose.
	Owner PlayerID `json:"owner"`
}

// View returns what a side sees at the current tick.
func (m *Match) View(side Side) View {
	view := View{
		Tick:     m.tick,
		Side:     side,
		MyGoals:  m.score.Of(side),
		OppGoals: m.score.Of(side.Other()),
		Ball:     m.seenBy(side, m.ball),
		Owner:    m.ownerID(),
	}
	for i := range Squad {
		view.Me[i] = m.seenBy(side, m.teams[side][i].Body)
		view.Opp[i] = m.seenBy(side, m.teams[side.Other()][i].Body)
	}
	return view
}

// seenBy converts a body from the referee's coordinates. Home's view is also the absolute one.
func (m *Match) seenBy(side Side, b Body) Body {
	return Body{
		Pos: Vec{m.league.halfLength() + float64(side.sign()*b.Pos.X), unsigned(b.Pos.Y)},
		Vel: Vec{unsigned(side.sign() * b.Vel.X), unsigned(b.Vel.Y)},
	}
}

// fromView converts a point of a side's view to the referee's coordinates.
func (m *Match) fromView(side Side, point Vec) Vec {
	return Vec{float64(side.sign() * (point.X - m.league.halfLength())), point.Y}
}

func (m *Match) ownerID() PlayerID {
	if m.owner == nil {
		return PlayerID{Side: Nobody}
	}
	return m.owner.id
}

// Spot is an absolute position, x then y, in hundredths of a unit.
type Spot [2]int16

// SpotsPerUnit is the scale of a Spot.
const SpotsPerUnit = 100

// Frame is the state at the end of a tick, rounded for replays.
type Frame struct {
	Ball    Spot
	Players [2][Squad]Spot
	Owner   PlayerID // its Side is Nobody when the ball is loose
}

func (m *Match) frame() Frame {
	spot := func(b Body) Spot {
		pos := m.seenBy(Home, b).Pos
		return Spot{int16(math.Round(pos.X * SpotsPerUnit)), int16(math.Round(pos.Y * SpotsPerUnit))}
	}
	frame := Frame{Ball: spot(m.ball), Owner: m.ownerID()}
	for _, p := range m.drawOrder {
		frame.Players[p.id.Side][p.id.Player] = spot(p.Body)
	}
	return frame
}
