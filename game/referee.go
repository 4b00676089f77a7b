package game

import "math"

type player struct {
	Body
	id        PlayerID
	touchFrom int // the first tick at which it may take the ball
}

// Referee runs one match. Until it is Over, give each side its View, read its orders, and Step.
type Referee struct {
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

// NewReferee kicks off a match.
func NewReferee(league *League, seed string) *Referee { return newReferee(league, seed, false) }

// newReferee can swap the first team, which makes B v A the exact mirror image of A v B.
func newReferee(league *League, seed string, swap bool) *Referee {
	r := &Referee{
		league:    league,
		dice:      newDice(seed),
		forfeitAt: [2]int{never, never},
		frames:    make([]Frame, 0, league.Ticks),
	}
	first := Away
	if (r.dice.draw() < 0.5) != swap {
		first = Home
	}
	for n, side := range [2]Side{first, first.Other()} {
		for i := range Squad {
			r.teams[side][i].id = PlayerID{side, i}
			r.drawOrder[n*Squad+i] = &r.teams[side][i]
		}
	}
	r.kickOff(Nobody)
	return r
}

// Tick returns the tick that Step will play next.
func (r *Referee) Tick() int { return r.tick }

// Over reports whether every tick has been played.
func (r *Referee) Over() bool { return r.tick == r.league.Ticks }

// FirstTeam returns the side that draws first. All luck follows this, and none follows home or away.
func (r *Referee) FirstTeam() Side { return r.drawOrder[0].id.Side }

// Forfeit records that a side forfeits at the current tick. When both do, call it for Home first.
// The match plays on, and the caller gives that side no more orders.
func (r *Referee) Forfeit(side Side, reason Reason) {
	r.forfeitAt[side] = r.tick
	r.emit(Event{Type: ForfeitEvent, Side: side, Reason: reason})
}

// Step plays one tick. The kick comes first so that whoever owns the ball in the view can always kick it.
func (r *Referee) Step(orders [2]Orders) {
	r.kick(&orders)
	r.movePlayers(&orders)
	scorer := r.moveBall()
	if scorer == Nobody {
		r.contestBall()
	} else {
		r.awardGoal(scorer)
	}
	r.endTick()

	if r.Over() {
		r.emit(Event{Type: EndEvent, Score: r.score, Winner: r.winner()})
	} else if scorer != Nobody {
		r.kickOff(scorer.Other())
	}
}

// kickOff lines both teams up, and gives the ball to the taker's last player.
func (r *Referee) kickOff(taker Side) {
	jitter := func() float64 { return float64(r.dice.draw()*(2*r.league.Jitter)) - r.league.Jitter }
	for _, p := range r.drawOrder {
		spot := r.league.Formation[p.id.Player]
		if p.id.Player != 0 {
			spot.X += jitter()
			spot.Y += jitter()
		}
		p.Body, p.touchFrom = Body{Pos: r.fromView(p.id.Side, spot)}, 0
	}
	r.ball, r.owner = Body{Pos: Vec{0, r.league.Width / 2}}, nil
	r.lastKick, r.tackleFrom = kick{tick: -1}, 0
	if taker != Nobody {
		r.owner = &r.teams[taker][Squad-1]
		r.owner.Pos = r.ball.Pos
	}
	r.emit(Event{Type: KickOffEvent, Side: taker})
}

func (r *Referee) kick(orders *[2]Orders) {
	if r.owner == nil {
		return
	}
	kicker := r.owner.id
	order := orders[kicker.Side][kicker.Player]
	if order.Action != Kick {
		return
	}
	aim := r.fromView(kicker.Side, order.Target).minus(r.ball.Pos)
	distance := aim.length()
	if distance < near {
		return
	}
	r.ball.Vel = aim.resized(distance, order.Power/(r.league.MaxPower/r.league.MaxKickSpeed))
	r.owner.touchFrom = r.tick + r.league.KickImmunityTicks
	r.owner = nil

	r.lastKick = kick{by: new(kicker), tick: r.tick, isShot: r.league.wouldScore(r.ball) == kicker.Side}
	if r.lastKick.isShot {
		r.stats[kicker.Side].Shots++
	} else {
		r.stats[kicker.Side].Passes++
	}
	ball := r.seenBy(Home, r.ball)
	r.emit(Event{Type: KickEvent, Side: kicker.Side, Player: kicker.Player, Pos: ball.Pos, Vel: ball.Vel})
}

func (r *Referee) movePlayers(orders *[2]Orders) {
	for _, p := range r.drawOrder {
		var wanted Vec
		if order := &orders[p.id.Side][p.id.Player]; order.Action == Move {
			wanted = r.league.velocityToward(p.Pos, r.fromView(p.id.Side, order.Target))
		}
		r.league.run(&p.Body, wanted)
	}
}

// moveBall returns the side that scored, or Nobody.
func (r *Referee) moveBall() Side {
	if r.owner != nil {
		r.ball = r.owner.Body
		return Nobody
	}
	return r.league.roll(&r.ball)
}

func (r *Referee) awardGoal(scorer Side) {
	if scorer == Home {
		r.score.Home++
	} else {
		r.score.Away++
	}
	r.emit(Event{Type: GoalEvent, Side: scorer, Kicker: r.lastKick.by, Pos: r.ballPos(), Score: r.score})
}

func (r *Referee) endTick() {
	if r.owner != nil {
		r.ownedTicks[r.owner.id.Side]++
	}
	r.frames = append(r.frames, r.frame())
	r.tick++
}

func (r *Referee) ballPos() Vec { return r.seenBy(Home, r.ball).Pos }

func (r *Referee) emit(event Event) {
	event.Tick = r.tick
	r.events = append(r.events, event)
}
