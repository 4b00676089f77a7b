package game

import "math"

// View is what one side sees, mirrored so that it attacks +x. The rest of a bot's view comes from the League.
// A forfeit's view is stored as JSON.
type View struct {
	Tick     int           `json:"tick"`
	Side     Side          `json:"side"`
	MyGoals  int           `json:"myGoals"`
	OppGoals int           `json:"oppGoals"`
	Me       [Squad]Player `json:"me"`
	Opp      [Squad]Player `json:"opp"`
	Ball     Ball          `json:"ball"`
	// Owner has the ball. Its Side is absolute, and Nobody when the ball is loose.
	Owner PlayerID `json:"owner"`
}

// Player is a player in a View. It has Stamina only in a league with Legs.
type Player struct {
	Body
	Stamina Optional[float64] `json:"stamina,omitzero"`
}

// Ball is the ball in a View.
type Ball struct {
	Pos Vec3 `json:"pos"`
	Vel Vec3 `json:"vel"`
}

// View returns what a side sees at the current tick.
func (r *Referee) View(side Side) View {
	view := View{
		Tick:     r.tick,
		Side:     side,
		MyGoals:  r.score.Of(side),
		OppGoals: r.score.Of(side.Other()),
		Ball:     r.ballSeenBy(side),
		Owner:    r.ownerID(),
	}
	for i := range Squad {
		view.Me[i] = r.playerSeenBy(side, &r.teams[side][i])
		view.Opp[i] = r.playerSeenBy(side, &r.teams[side.Other()][i])
	}
	return view
}

func (r *Referee) playerSeenBy(side Side, p *player) Player {
	return Player{r.seenBy(side, p.Body), Optional[float64]{p.stamina, r.league.Legs != nil}}
}

func (r *Referee) ballSeenBy(side Side) Ball {
	b, hasAir := r.seenBy(side, r.ball.Body), r.league.Air != nil
	return Ball{
		Pos: Vec3{b.Pos.X, b.Pos.Y, Optional[float64]{r.ball.z, hasAir}},
		Vel: Vec3{b.Vel.X, b.Vel.Y, Optional[float64]{unsigned(r.ball.vz), hasAir}},
	}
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

// Spot is an absolute x and y, and then the ball's height or a player's stamina, all in hundredths.
// The third is 0 in a league that lacks it.
type Spot [3]int16

// SpotsPerUnit is the scale of a Spot.
const SpotsPerUnit = 100

// Frame is the state at the end of a tick, rounded for replays.
type Frame struct {
	Ball    Spot
	Players [2][Squad]Spot
	Owner   PlayerID // its Side is Nobody when the ball is loose
}

func (r *Referee) frame() Frame {
	hundredths := func(f float64) int16 { return int16(math.Round(f * SpotsPerUnit)) }
	spot := func(b Body, third float64) Spot {
		pos := r.seenBy(Home, b).Pos
		return Spot{hundredths(pos.X), hundredths(pos.Y), hundredths(third)}
	}
	frame := Frame{Ball: spot(r.ball.Body, r.ball.z), Owner: r.ownerID()}
	for _, p := range r.drawOrder {
		frame.Players[p.id.Side][p.id.Player] = spot(p.Body, p.stamina)
	}
	return frame
}
