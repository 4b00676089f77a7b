package game

// Drill starts a match from a position, instead of a kick-off.
//
// A view does not hold all that the referee knows, so a drill assumes that anyone may take the ball or tackle at once,
// and that nobody has kicked it: a keeper who takes it first makes no catch, and a goal that it rolls into has no
// kicker.
type Drill struct {
	// From is the position as From.Side sees it. It must be one that the league's rules could reach.
	From View `json:"from"`
	// Ticks is how many to play. With 0, or more than are left, it goes on to the end of the match.
	Ticks int `json:"ticks"`
}

// Span returns the first tick that is played, and the one after the last. A nil Drill is a whole match.
func (d *Drill) Span() (first, end int) {
	if d == nil {
		return 0, Ticks
	}
	if d.Ticks == 0 {
		return d.From.Tick, Ticks
	}
	return d.From.Tick, min(d.From.Tick+d.Ticks, Ticks)
}

// As returns the same drill with another side as the position's own. It is nil for nil.
func (d *Drill) As(side Side) *Drill {
	if d == nil {
		return nil
	}
	turned := *d
	if turned.From.Side = side; side != d.From.Side && d.From.Owner.Side != Nobody {
		turned.From.Owner.Side = d.From.Owner.Side.Other()
	}
	return &turned
}

// NewDrill is NewReferee for a match that starts from a position, or from a kick-off if the drill is nil.
func NewDrill(league *League, seed string, drill *Drill) *Referee {
	if drill == nil {
		return NewReferee(league, seed)
	}
	r, from := withoutPositions(league, seed, false), &drill.From
	r.tick, r.endTick = drill.Span()
	body := func(b Body) Body { return Body{r.fromView(from.Side, b.Pos), Vec{from.Side.sign() * b.Vel.X, b.Vel.Y}} }
	for side, seen := range map[Side]*[Squad]Player{from.Side: &from.Me, from.Side.Other(): &from.Opp} {
		for i, shown := range seen {
			p := &r.teams[side][i]
			if p.Body = body(shown.Body); league.Legs != nil {
				p.stamina = shown.Stamina.Or(p.stamina)
			}
		}
	}
	r.ball = ball{Body: body(Body{from.Ball.Pos.Ground(), from.Ball.Vel.Ground()})}
	if league.Air != nil {
		r.ball.z, r.ball.vz = from.Ball.Pos.Z.Value, from.Ball.Vel.Z.Value
	}
	if from.Owner.Side != Nobody {
		r.owner = &r.teams[from.Owner.Side][from.Owner.Player]
		r.ball = ball{Body: r.owner.Body}
	}
	if r.score = (Score{from.MyGoals, from.OppGoals}); from.Side == Away {
		r.score = Score{from.OppGoals, from.MyGoals}
	}
	r.lastKick.tick = -1
	r.emit(Event{Type: DrillEvent, Side: from.Side, Score: r.score})
	return r
}
