package game

// contestBall decides who has the ball at the end of the tick.
func (r *Referee) contestBall() {
	switch {
	case r.owner != nil:
		r.tackle(r.league.TackleChance)
	case r.lastKick.tick != r.tick:
		r.collectLooseBall()
	}
}

func (r *Referee) collectLooseBall() {
	nearest := r.nearest(r.league.reach(&r.ball), func(p *player) bool {
		return r.tick >= p.touchFrom && r.isLowEnoughFor(p)
	})
	if len(nearest) == 0 {
		return
	}
	firstTouch := r.league.FirstTouch
	if r.ball.z > 0 {
		firstTouch = r.league.Air.FirstTouch
	}
	taker, by := r.giveBall(nearest), r.lastKick.by
	if by != nil && !r.lastKick.isShot && by.Side == taker.Side && *by != taker {
		r.stats[taker.Side].PassesCompleted++
	}
	caught := Optional[bool]{r.hasHands(r.owner) && by != nil && by.Side != taker.Side, r.league.Air != nil}
	r.emit(Event{
		Type: ControlEvent, Side: taker.Side, Player: taker.Player, Kicker: by, Pos: r.ballPos(), Caught: caught,
	})

	if caught.Value {
		r.pauseTackles()
	} else if firstTouch > 0 && r.tackle(firstTouch) {
		r.stats[taker.Side].FirstTouchesLost++
	}
}

func (r *Referee) isLowEnoughFor(p *player) bool {
	air := r.league.Air
	return air == nil || r.ball.z <= air.Head || r.hasHands(p) && r.ball.z <= air.Hands
}

// hasHands reports whether a player is a keeper in its own box.
func (r *Referee) hasHands(p *player) bool {
	air := r.league.Air
	return air != nil && p.id.Player == Keeper &&
		p.id.Side.sign()*p.Pos.X <= air.Box.Depth-r.league.halfLength() &&
		p.Pos.Y >= air.Box.Y[0] && p.Pos.Y <= air.Box.Y[1]
}

// tackle reports whether the owner has lost the ball.
func (r *Referee) tackle(chance float64) bool {
	if r.tick < r.tackleFrom {
		return false
	}
	carrier := r.owner.id
	nearest := r.nearest(r.league.ControlRadius, func(p *player) bool {
		return p.id.Side != carrier.Side && r.tick >= p.touchFrom
	})
	if len(nearest) == 0 || r.dice.draw() >= chance {
		return false
	}
	taker := r.giveBall(nearest)
	r.pauseTackles()
	r.stats[taker.Side].Tackles++
	r.emit(Event{Type: TackleEvent, Side: taker.Side, Player: taker.Player, From: carrier.Player, Pos: r.ballPos()})
	return true
}

func (r *Referee) pauseTackles() { r.tackleFrom = r.tick + 1 + r.league.TackleGraceTicks }

// nearest lists, in draw order, the eligible players in reach who are nearest the ball: several only on an exact tie.
func (r *Referee) nearest(reach float64, eligible func(*player) bool) []*player {
	var nearest []*player
	for _, p := range r.drawOrder {
		distance := p.Pos.minus(r.ball.Pos).length()
		if distance > reach || !eligible(p) {
			continue
		}
		if distance < reach {
			reach, nearest = distance, nearest[:0]
		}
		nearest = append(nearest, p)
	}
	return nearest
}

// giveBall draws only when there is a tie to break.
func (r *Referee) giveBall(tied []*player) PlayerID {
	r.owner = tied[0]
	if len(tied) > 1 {
		r.owner = tied[int(r.dice.draw()*float64(len(tied)))]
	}
	r.ball = ball{Body: r.owner.Body}
	return r.owner.id
}
