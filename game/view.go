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
func (r *Referee) View(side Side) View {
	view := View{
		Tick:     r.tick,
		Side:     side,
		MyGoals:  r.score.Of(side),
		OppGoals: r.score.Of(side.Other()),
		Ball:     r.seenBy(side, r.ball),
		Owner:    r.ownerID(),
	}
	for i := range Squad {
		view.Me[i] = r.seenBy(side, r.teams[side][i].Body)
		view.Opp[i] = r.seenBy(side, r.teams[side.Other()][i].Body)
	}
	return view
}

// seenBy converts a body from the referee's coordinates. Home's view is also the absolute one.
func (r *Referee) seenBy(side Side, b Body) Body {
	return Body{
		Pos: Vec{r.league.halfLength() + float64(side.sign()*b.Pos.X), unsigned(b.Pos.Y)},
		Vel: Vec{unsigned(side.sign() * b.Vel.X), unsigned(b.Vel.Y)},
	}
}

// fromView converts a point of a side's view to the referee's coordinates.
func (r *Referee) fromView(side Side, point Vec) Vec {
	return Vec{float64(side.sign() * (point.X - r.league.halfLength())), point.Y}
}

func (r *Referee) ownerID() PlayerID {
	if r.owner == nil {
		return PlayerID{Side: Nobody}
	}
	return r.owner.id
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

func (r *Referee) frame() Frame {
	spot := func(b Body) Spot {
		pos := r.seenBy(Home, b).Pos
		return Spot{int16(math.Round(pos.X * SpotsPerUnit)), int16(math.Round(pos.Y * SpotsPerUnit))}
	}
	frame := Frame{Ball: spot(r.ball), Owner: r.ownerID()}
	for _, p := range r.drawOrder {
		frame.Players[p.id.Side][p.id.Player] = spot(p.Body)
	}
	return frame
}
