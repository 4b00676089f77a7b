package game

import "math"

// Vec is a position or a velocity.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Body is a player or the ball.
type Body struct {
	Pos Vec `json:"pos"`
	Vel Vec `json:"vel"`
}

// near is the distance below which a target gives no direction.
const near = 1e-9

func (v Vec) minus(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

func (v Vec) length() float64 { return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)) }

// resized returns v, whose length is given, with another length.
func (v Vec) resized(length, to float64) Vec {
	return Vec{float64(v.X / length * to), float64(v.Y / length * to)}
}

// unsigned turns a negative zero into zero.
func unsigned(f float64) float64 {
	if f == 0 {
		return 0
	}
	return f
}

func (l *League) advance(b *Body) {
	b.Pos.X += float64(b.Vel.X * l.TickSeconds)
	b.Pos.Y += float64(b.Vel.Y * l.TickSeconds)
}

// velocityToward is how a player would like to move to reach the target.
func (l *League) velocityToward(from, target Vec) Vec {
	gap := target.minus(from)
	distance := gap.length()
	if distance < near {
		return Vec{}
	}
	return gap.resized(distance, min(l.MaxSpeed, l.Arrival*distance))
}

// run moves a player for one tick, steering toward the wanted velocity.
func (l *League) run(p *Body, wanted Vec) {
	change := wanted.minus(p.Vel)
	if size, most := change.length(), l.Acceleration*l.TickSeconds; size > most {
		change = change.resized(size, most)
	}
	p.Vel.X += change.X
	p.Vel.Y += change.Y
	l.advance(p)
	if half := l.halfLength(); math.Abs(p.Pos.X) > half {
		p.Pos.X, p.Vel.X = math.Copysign(half, p.Pos.X), 0
	}
	if p.Pos.Y < 0 || p.Pos.Y > l.Width {
		p.Pos.Y, p.Vel.Y = min(max(p.Pos.Y, 0), l.Width), 0
	}
}

// roll moves a loose ball for one tick, and returns the side that it scores for, or Nobody.
func (l *League) roll(ball *Body) Side {
	from := ball.Pos
	l.advance(ball)
	if half := l.halfLength(); math.Abs(ball.Pos.X) > half {
		line := math.Copysign(half, ball.Pos.X)
		crossing := from.Y + float64((ball.Pos.Y-from.Y)*((line-from.X)/(ball.Pos.X-from.X)))
		if crossing >= l.GoalY[0] && crossing <= l.GoalY[1] {
			ball.Pos = Vec{line, crossing}
			if line > 0 {
				return Home
			}
			return Away
		}
		ball.Pos.X, ball.Vel.X = float64(2*line)-ball.Pos.X, -ball.Vel.X
	}
	if ball.Pos.Y < 0 {
		ball.Pos.Y, ball.Vel.Y = -ball.Pos.Y, -ball.Vel.Y
	} else if ball.Pos.Y > l.Width {
		ball.Pos.Y, ball.Vel.Y = float64(2*l.Width)-ball.Pos.Y, -ball.Vel.Y
	}
	ball.Vel.X *= l.BallSpeedKept
	ball.Vel.Y *= l.BallSpeedKept
	return Nobody
}

// wouldScore returns the side that a loose ball would score for if nobody touched it.
func (l *League) wouldScore(ball Body) Side {
	for range l.Ticks {
		if restsAt := ball.Pos.X + ball.Vel.X/l.BallFriction; math.Abs(restsAt) <= l.halfLength() {
			break
		}
		if scorer := l.roll(&ball); scorer != Nobody {
			return scorer
		}
	}
	return Nobody
}
