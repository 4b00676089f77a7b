package game

// contestBall decides who has the ball at the end of the tick.
func (m *Match) contestBall() {
	switch {
	case m.owner == nil && m.lastKick.tick != m.tick:
		m.collectLooseBall()
	case m.owner != nil && m.tick >= m.tackleFrom:
		m.tackle()
	}
}

func (m *Match) collectLooseBall() {
	nearest := m.nearestInReach(Nobody)
	if len(nearest) == 0 {
		return
	}
	taker := m.giveBall(nearest)
	if by := m.lastKick.by; by != nil && !m.lastKick.isShot && by.Side == taker.Side && *by != taker {
		m.stats[taker.Side].PassesCompleted++
	}
	m.emit(Event{Type: ControlEvent, Side: taker.Side, Player: taker.Player, Kicker: m.lastKick.by, Pos: m.ballPos()})
}

func (m *Match) tackle() {
	carrier := m.owner.id
	nearest := m.nearestInReach(carrier.Side)
	if len(nearest) == 0 || m.dice.draw() >= m.league.TackleChance {
		return
	}
	taker := m.giveBall(nearest)
	m.tackleFrom = m.tick + 1 + m.league.TackleGraceTicks
	m.stats[taker.Side].Tackles++
	m.emit(Event{Type: TackleEvent, Side: taker.Side, Player: taker.Player, From: carrier.Player, Pos: m.ballPos()})
}

// nearestInReach lists, in draw order, the eligible players nearest the ball: several only on an exact tie.
func (m *Match) nearestInReach(except Side) []*player {
	var nearest []*player
	best := m.league.ControlRadius
	for _, p := range m.drawOrder {
		if p.id.Side == except || m.tick < p.touchFrom {
			continue
		}
		distance := p.Pos.minus(m.ball.Pos).length()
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
func (m *Match) giveBall(tied []*player) PlayerID {
	m.owner = tied[0]
	if len(tied) > 1 {
		m.owner = tied[int(m.dice.draw()*float64(len(tied)))]
	}
	m.ball = m.owner.Body
	return m.owner.id
}
