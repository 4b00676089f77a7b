package game

import "math"

type player struct {
	Body
	id        PlayerID
	touchFrom int // the first tick at which it may take the ball
	stamina   float64
	sprinted  float64 // distance
}

// Referee runs one match. Until it is Over, give each side its View, read its orders, and Step.
type Referee struct {
	league        *League
	dice          dice
	tick, endTick int

	teams     [2][Squad]player
	drawOrder [2 * Squad]*player
	ball      ball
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
	r := withoutPositions(league, seed, swap)
	r.kickOff(Nobody)
	return r
}

func withoutPositions(league *League, seed string, swap bool) *Referee {
	r := &Referee{
		league:    league,
		dice:      newDice(seed),
		endTick:   Ticks,
		forfeitAt: [2]int{never, never},
		frames:    make([]Frame, 0, Ticks),
	}
	first := Away
	if (r.dice.draw() < 0.5) != swap {
		first = Home
	}
	for n, side := range [2]Side{first, first.Other()} {
		for i := range Squad {
			p := &r.teams[side][i]
			p.id, r.drawOrder[n*Squad+i] = PlayerID{side, i}, p
			if league.Legs != nil {
				p.stamina = league.Legs.Stamina
			}
		}
	}
	return r
}

// League returns the rules being played.
func (r *Referee) League() *League { return r.league }

// Events returns what has happened so far. The caller must not change it.
func (r *Referee) Events() []Event { return r.events }

// Tick returns the tick that Step will play next.
func (r *Referee) Tick() int { return r.tick }

// Over reports whether every tick has been played.
func (r *Referee) Over() bool { return r.tick == r.endTick }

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
	r.closeTick()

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
		if p.id.Player != Keeper {
			spot.X += jitter()
			spot.Y += jitter()
		}
		p.Body, p.touchFrom = Body{Pos: r.fromView(p.id.Side, spot)}, 0
	}
	r.ball, r.owner = ball{Body: Body{Pos: Vec{0, r.league.Width / 2}}}, nil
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
	if aim.length() < near {
		return
	}
	if r.league.Air != nil {
		aim, r.ball.vz = r.misaim(aim, &order), order.Lift
	}
	r.ball.Vel = aim.resized(aim.length(), order.Power/(r.league.MaxPower/r.league.MaxKickSpeed))
	r.owner.touchFrom = r.tick + r.league.KickImmunityTicks
	r.owner = nil

	scorer, _ := r.league.untouched(r.ball)
	r.lastKick = kick{by: new(kicker), tick: r.tick, isShot: scorer == kicker.Side}
	if r.lastKick.isShot {
		r.stats[kicker.Side].Shots++
	} else {
		r.stats[kicker.Side].Passes++
	}
	seen := r.ballSeenBy(Home)
	r.emit(Event{Type: KickEvent, Side: kicker.Side, Player: kicker.Player, Pos: seen.Pos, Vel: seen.Vel})
}

// misaim turns the owner's aim by chance: more for a hard, high or hurried kick.
func (r *Referee) misaim(aim Vec, order *Order) Vec {
	air, side := r.league.Air, r.owner.id.Side
	spread := float64(air.Aim.Power*order.Power)/r.league.MaxPower + float64(air.Aim.Lift*order.Lift)/air.MaxLift
	if len(r.nearest(r.league.ControlRadius, func(p *player) bool { return p.id.Side != side })) > 0 {
		spread += air.Aim.Pressed
	}
	turn := float64(side.sign() * spread * (float64(r.dice.draw()*2) - 1))
	return Vec{aim.X - float64(aim.Y*turn), aim.Y + float64(aim.X*turn)}
}

func (r *Referee) movePlayers(orders *[2]Orders) {
	for _, p := range r.drawOrder {
		var wanted Vec
		if order := &orders[p.id.Side][p.id.Player]; order.Action == Move {
			wanted = r.league.velocityToward(p.Pos, r.fromView(p.id.Side, order.Target),
				r.league.topSpeed(order.Speed, p.stamina))
		}
		r.league.run(p, wanted)
	}
}

// moveBall returns the side that scored, or Nobody.
func (r *Referee) moveBall() Side {
	if r.owner != nil {
		r.ball = ball{Body: r.owner.Body}
		return Nobody
	}
	scorer, _ := r.league.roll(&r.ball)
	return scorer
}

func (r *Referee) awardGoal(scorer Side) {
	if scorer == Home {
		r.score.Home++
	} else {
		r.score.Away++
	}
	r.emit(Event{Type: GoalEvent, Side: scorer, Kicker: r.lastKick.by, Pos: r.ballPos(), Score: r.score})
}

func (r *Referee) closeTick() {
	if r.owner != nil {
		r.ownedTicks[r.owner.id.Side]++
	}
	r.frames = append(r.frames, r.frame())
	r.tick++
}

func (r *Referee) ballPos() Vec3 { return r.ballSeenBy(Home).Pos }

func (r *Referee) emit(event Event) {
	event.Tick = r.tick
	r.events = append(r.events, event)
}
