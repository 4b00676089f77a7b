package game

// contestBall decides who has the ball at the end of the tick.
func (r *Referee) contestBall() {
	switch {
	case r.owner == nil && r.lastKick.tick != r.tick:
		r.collectLooseBall()
	case r.owner != nil && r.tick >= r.tackleFrom:
		r.tackle()
	}
}

func (r *Referee) collectLooseBall() {
	nearest := r.nearestInReach(Nobody)
	if len(nearest) == 0 {
		return
	}
	taker := r.giveBall(nearest)
	if by := r.lastKick.by; by != nil && !r.lastKick.isShot && by.Side == taker.Side && *by != taker {
		r.stats[taker.Side].PassesCompleted++
	}
	r.emit(Event{Type: ControlEvent, Side: taker.Side, Player: taker.Player, Kicker: r.lastKick.by, Pos: r.ballPos()})
}

func (r *Referee) tackle() {
	carrier := r.owner.id
	nearest := r.nearestInReach(carrier.Side)
	if len(nearest) == 0 || r.dice.draw() >= r.league.TackleChance {
		return
	}
	taker := r.giveBall(nearest)
	r.tackleFrom = r.tick + 1 + r.league.TackleGraceTicks
	r.stats[taker.Side].Tackles++
	r.emit(Event{Type: TackleEvent, Side: taker.Side, Player: taker.Player, From: carrier.Player, Pos: r.ballPos()})
}

// nearestInReach lists, in draw order, the eligible players nearest the ball: several only on an exact tie.
func (r *Referee) nearestInReach(except Side) []*player {
	var nearest []*player
	best := r.league.ControlRadius
	for _, p := range r.drawOrder {
		if p.id.Side == except || r.tick < p.touchFrom {
			continue
		}
		distance := p.Pos.minus(r.ball.Pos).length()
		if distance < best {
			best, nearest = distance, nearest[:0]
		}
		if distance == best {
			nearest = append(nearest, p)
		}
	}
	return nearest
}

// giveBall draws only when there is a tie to break.
func (r *Referee) giveBall(tied []*player) PlayerID {
	r.owner = tied[0]
	if len(tied) > 1 {
		r.owner = tied[int(r.dice.draw()*float64(len(tied)))]
	}
	r.ball = r.owner.Body
	return r.owner.id
}
