package game

// PositionAfter rebuilds what a side sees after one of a match's frames, without running a bot. A ball that was
// kicked is as good as exact; the players' places are good to 0.01 and their velocities to about 0.1.
func (l *League) PositionAfter(events []Event, frames []Frame, index int, side Side) View {
	r, frame := withoutPositions(l, "", false), &frames[index]
	tick := events[0].Tick + index
	var kick *Event
	earlier := &frames[max(index-1, 0)]
	for i := 0; i < len(events) && events[i].Tick <= tick; i++ {
		switch e := &events[i]; e.Type {
		case GoalEvent, DrillEvent:
			r.score = e.Score
		case KickEvent:
			kick = e
		case KickOffEvent:
			if kick = nil; e.Tick == tick {
				earlier = frame // everyone has just been put in place
			}
		}
	}

	moving := func(now, before Spot, limit float64) Body {
		at := func(s Spot) Vec { return Vec{float64(s[0]) / SpotsPerUnit, float64(s[1]) / SpotsPerUnit} }
		step := at(now).minus(at(before))
		b := Body{Pos: r.fromView(Home, at(now))}
		if size := step.length(); size > 0 {
			b.Vel = step.resized(size, min(size/l.TickSeconds, limit))
		}
		return b
	}
	for _, p := range r.drawOrder {
		spot := frame.Players[p.id.Side][p.id.Player]
		p.Body = moving(spot, earlier.Players[p.id.Side][p.id.Player], l.TopSpeed())
		p.stamina = float64(spot[2]) / SpotsPerUnit
	}
	switch {
	case frame.Owner.Side != Nobody:
		r.owner = &r.teams[frame.Owner.Side][frame.Owner.Player]
		r.ball.Body = r.owner.Body
	case kick != nil:
		r.ball = l.kicked(kick)
		for range tick + 1 - kick.Tick {
			l.roll(&r.ball)
		}
	default:
		r.ball = ball{Body: moving(frame.Ball, earlier.Ball, l.MaxKickSpeed), z: float64(frame.Ball[2]) / SpotsPerUnit}
	}
	r.tick = min(tick+1, Ticks-1)
	return r.View(side)
}

// kicked is the ball as it leaves a kick.
func (l *League) kicked(kick *Event) ball {
	return ball{Body: Body{Vec{kick.Pos.X - l.halfLength(), kick.Pos.Y}, kick.Vel.Ground()}, vz: kick.Vel.Z.Value}
}

// TopSpeed is the fastest that a player can run.
func (l *League) TopSpeed() float64 {
	if l.Legs == nil {
		return l.MaxSpeed
	}
	return l.Legs.SprintSpeed
}

// Ceiling is the highest that the ball can go.
func (l *League) Ceiling() float64 {
	if l.Air == nil {
		return 0
	}
	return l.Air.MaxLift * l.Air.MaxLift / (2 * l.Air.Gravity)
}
