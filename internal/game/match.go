package game

import "math"

type player struct {
	Body
	id        PlayerID
	touchFrom int // the first tick at which it may take the ball
}

// Match is one match in progress. Until it is Over, give each side its View, read its orders, and Step.
type Match struct {
	league *League
	dice   dice
	tick   int

	teams     [2][Squad]player
	drawOrder [2 * Squad]*player
	ball      Body
	owner     *player

	lastKick   kick
	tackleFrom int
	score      Score
	forfeitAt  [2]int

	events     []Event
	frames     []Frame
	warnings   [2][]Warning
	stats      [2]Stats
	ownedTicks [2]int
}

type kick struct {
	by     *PlayerID // nil before the first kick
	tick   int
	isShot bool
}

const never = math.MaxInt

// NewMatch kicks off a match.
func NewMatch(league *League, seed string) *Match { return newMatch(league, seed, false) }

// newMatch can swap the first team, which makes B v A the exact mirror image of A v B.
func newMatch(league *League, seed string, swap bool) *Match {
	m := &Match{
		league:    league,
		dice:      newDice(seed),
		forfeitAt: [2]int{never, never},
		frames:    make([]Frame, 0, league.Ticks),
	}
	first := Away
	if (m.dice.draw() < 0.5) != swap {
		first = Home
	}
	for n, side := range [2]Side{first, first.Other()} {
		for i := range Squad {
			m.teams[side][i].id = PlayerID{side, i}
			m.drawOrder[n*Squad+i] = &m.teams[side][i]
		}
	}
	m.kickOff(Nobody)
	return m
}

// Tick returns the tick that Step will play next.
func (m *Match) Tick() int { return m.tick }

// Over reports whether every tick has been played.
func (m *Match) Over() bool { return m.tick == m.league.Ticks }

// FirstTeam returns the side that draws first. All luck follows this, and none follows home or away.
func (m *Match) FirstTeam() Side { return m.drawOrder[0].id.Side }

// Forfeit records that a side forfeits at the current tick. When both do, call it for Home first.
// The match plays on, and the caller gives that side no more orders.
func (m *Match) Forfeit(side Side, reason Reason) {
	m.forfeitAt[side] = m.tick
	m.emit(Event{Type: ForfeitEvent, Side: side, Reason: reason})
}

// Step plays one tick. The kick comes first so that whoever owns the ball in the view can always kick it.
func (m *Match) Step(orders [2]Orders) {
	m.kick(&orders)
	m.movePlayers(&orders)
	scorer := m.moveBall()
	if scorer == Nobody {
		m.contestBall()
	} else {
		m.awardGoal(scorer)
	}
	m.endTick()

	if m.Over() {
		m.emit(Event{Type: EndEvent, Score: m.score, Winner: m.winner()})
	} else if scorer != Nobody {
		m.kickOff(scorer.Other())
	}
}

// kickOff lines both teams up, and gives the ball to the taker's last player.
func (m *Match) kickOff(taker Side) {
	jitter := func() float64 { return float64(m.dice.draw()*(2*m.league.Jitter)) - m.league.Jitter }
	for _, p := range m.drawOrder {
		spot := m.league.Formation[p.id.Player]
		if p.id.Player != 0 {
			spot.X += jitter()
			spot.Y += jitter()
		}
		p.Body, p.touchFrom = Body{Pos: m.fromView(p.id.Side, spot)}, 0
	}
	m.ball, m.owner = Body{Pos: Vec{0, m.league.Width / 2}}, nil
	m.lastKick, m.tackleFrom = kick{tick: -1}, 0
	if taker != Nobody {
		m.owner = &m.teams[taker][Squad-1]
		m.owner.Pos = m.ball.Pos
	}
	m.emit(Event{Type: KickOffEvent, Side: taker})
}

func (m *Match) kick(orders *[2]Orders) {
	if m.owner == nil {
		return
	}
	kicker := m.owner.id
	order := orders[kicker.Side][kicker.Player]
	if order.Action != Kick {
		return
	}
	aim := m.fromView(kicker.Side, order.Target).minus(m.ball.Pos)
	distance := aim.length()
	if distance < near {
		return
	}
	m.ball.Vel = aim.resized(distance, order.Power/(m.league.MaxPower/m.league.MaxKickSpeed))
	m.owner.touchFrom = m.tick + m.league.KickImmunityTicks
	m.owner = nil

	m.lastKick = kick{by: new(kicker), tick: m.tick, isShot: m.league.wouldScore(m.ball) == kicker.Side}
	if m.lastKick.isShot {
		m.stats[kicker.Side].Shots++
	} else {
		m.stats[kicker.Side].Passes++
	}
	ball := m.seenBy(Home, m.ball)
	m.emit(Event{Type: KickEvent, Side: kicker.Side, Player: kicker.Player, Pos: ball.Pos, Vel: ball.Vel})
}

func (m *Match) movePlayers(orders *[2]Orders) {
	for _, p := range m.drawOrder {
		var wanted Vec
		if order := &orders[p.id.Side][p.id.Player]; order.Action == Move {
			wanted = m.league.velocityToward(p.Pos, m.fromView(p.id.Side, order.Target))
		}
		m.league.run(&p.Body, wanted)
	}
}

// moveBall returns the side that scored, or Nobody.
func (m *Match) moveBall() Side {
	if m.owner != nil {
		m.ball = m.owner.Body
		return Nobody
	}
	return m.league.roll(&m.ball)
}

func (m *Match) awardGoal(scorer Side) {
	if scorer == Home {
		m.score.Home++
	} else {
		m.score.Away++
	}
	m.emit(Event{Type: GoalEvent, Side: scorer, Kicker: m.lastKick.by, Pos: m.ballPos(), Score: m.score})
}

func (m *Match) endTick() {
	if m.owner != nil {
		m.ownedTicks[m.owner.id.Side]++
	}
	m.frames = append(m.frames, m.frame())
	m.tick++
}

func (m *Match) ballPos() Vec { return m.seenBy(Home, m.ball).Pos }

func (m *Match) emit(event Event) {
	event.Tick = m.tick
	m.events = append(m.events, event)
}
