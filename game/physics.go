package game

import "math"

// Vec is a position or a velocity.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Vec3 is the ball's position or velocity. It has a Z only in a league with Air.
type Vec3 struct {
	X float64           `json:"x"`
	Y float64           `json:"y"`
	Z Optional[float64] `json:"z,omitzero"`
}

// Ground drops the height.
func (v Vec3) Ground() Vec { return Vec{v.X, v.Y} }

// Body is a position and a velocity along the ground.
type Body struct {
	Pos Vec `json:"pos"`
	Vel Vec `json:"vel"`
}

type ball struct {
	Body
	z, vz float64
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

// velocityToward is how a player would like to move to reach the target, at no more than top speed.
func (l *League) velocityToward(from, target Vec, top float64) Vec {
	gap := target.minus(from)
	distance := gap.length()
	if distance < near {
		return Vec{}
	}
	return gap.resized(distance, min(top, l.Arrival*distance))
}

// topSpeed is as much of the speed asked for as a player's stamina allows.
func (l *League) topSpeed(asked Optional[float64], stamina float64) float64 {
	if l.Legs == nil {
		return l.MaxSpeed
	}
	return min(asked.Or(l.MaxSpeed), l.MaxSpeed+stamina)
}

// tire spends stamina on any speed above MaxSpeed, and wins some back for any below it.
func (l *League) tire(p *player) {
	speed := p.Vel.length()
	rest := l.MaxSpeed - speed
	if rest > 0 {
		rest = float64(rest * l.Legs.Recovery)
	} else if rest < -near {
		p.sprinted += float64(speed * l.TickSeconds)
	}
	p.stamina = min(max(p.stamina+rest, 0), l.Legs.Stamina)
}

// reach is how near a player must be to take this loose ball.
func (l *League) reach(b *ball) float64 {
	if l.Legs == nil {
		return l.ControlRadius
	}
	return l.ControlRadius - float64(l.Legs.ReachLoss*max(0, b.Vel.length()-l.Legs.EasyBallSpeed))
}

// fly moves a loose ball up or down for one tick.
func (l *League) fly(b *ball) {
	vz := b.vz - float64(l.Air.Gravity*l.TickSeconds)
	b.z += float64((b.vz + vz) / 2 * l.TickSeconds)
	if b.vz = vz; b.z > near {
		return
	}
	if b.z, b.vz = 0, float64(-vz*l.Air.Bounce); b.vz < l.Air.Settle {
		b.vz = 0
	}
}

// run moves a player for one tick, steering toward the wanted velocity.
func (l *League) run(p *player, wanted Vec) {
	change := wanted.minus(p.Vel)
	if size, most := change.length(), l.Acceleration*l.TickSeconds; size > most {
		change = change.resized(size, most)
	}
	p.Vel.X += change.X
	p.Vel.Y += change.Y
	if l.Legs != nil {
		l.tire(p)
	}
	l.advance(&p.Body)
	if half := l.halfLength(); math.Abs(p.Pos.X) > half {
		p.Pos.X, p.Vel.X = math.Copysign(half, p.Pos.X), 0
	}
	if p.Pos.Y < 0 || p.Pos.Y > l.Width {
		p.Pos.Y, p.Vel.Y = min(max(p.Pos.Y, 0), l.Width), 0
	}
}

// roll moves a loose ball for one tick, and returns the side that it scores for, or Nobody.
// overTheBar is the side that it would have scored for, had it been lower.
func (l *League) roll(b *ball) (scorer, overTheBar Side) {
	from := *b
	if b.z != 0 || b.vz != 0 {
		l.fly(b)
	}
	l.advance(&b.Body)
	overTheBar = Nobody
	if half := l.halfLength(); math.Abs(b.Pos.X) > half {
		line, attacker := half, Home
		if b.Pos.X < 0 {
			line, attacker = -half, Away
		}
		share := (line - from.Pos.X) / (b.Pos.X - from.Pos.X)
		y, z := from.Pos.Y+float64((b.Pos.Y-from.Pos.Y)*share), from.z+float64((b.z-from.z)*share)
		if y >= l.GoalY[0] && y <= l.GoalY[1] {
			if l.Air == nil || z <= l.Air.Crossbar {
				b.Pos, b.z = Vec{line, y}, z
				return attacker, Nobody
			}
			overTheBar = attacker
		}
		b.Pos.X, b.Vel.X = float64(2*line)-b.Pos.X, -b.Vel.X
	}
	if b.Pos.Y < 0 {
		b.Pos.Y, b.Vel.Y = -b.Pos.Y, -b.Vel.Y
	} else if b.Pos.Y > l.Width {
		b.Pos.Y, b.Vel.Y = float64(2*l.Width)-b.Pos.Y, -b.Vel.Y
	}
	b.Vel.X *= l.BallSpeedKept
	b.Vel.Y *= l.BallSpeedKept
	return Nobody, overTheBar
}

// untouched follows a loose ball that nobody takes, and returns what roll does when it first meets a goal's mouth.
func (l *League) untouched(b ball) (scorer, overTheBar Side) {
	scorer, overTheBar = Nobody, Nobody
	for tick := 0; tick < Ticks && scorer == Nobody && overTheBar == Nobody; tick++ {
		if restsAt := b.Pos.X + b.Vel.X/l.BallFriction; math.Abs(restsAt) <= l.halfLength() {
			break
		}
		scorer, overTheBar = l.roll(&b)
	}
	return scorer, overTheBar
}
