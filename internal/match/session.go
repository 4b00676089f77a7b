package match

import "github.com/football-code-arena/arena/game"

// Session is a match that its caller plays tick by tick, as home, against the Spec's away bot.
type Session struct {
	*game.Referee
	opponent *bot
	theirs   *game.Orders // for this tick, once the opponent has decided
}

// Begin starts a session, and ends the runner's last one. The runner plays nothing else meanwhile.
func (r *Runner) Begin(spec Spec, attempt Attempt) *Session {
	if r.inSession {
		r.timer.stop()
	}
	r.timer, r.inSession = startCPUTimer(attempt), true
	referee := game.NewDrill(spec.Rules(), spec.Seed, spec.Drill)
	return &Session{Referee: referee, opponent: r.start(&spec, game.Away, referee, attempt)}
}

// Think lets the opponent decide now, while the caller does. It changes nothing but when the time is spent.
func (s *Session) Think() {
	if s.theirs == nil && !s.Over() {
		s.theirs = new(s.opponent.play(s.Referee))
	}
}

// Play plays one tick, with the caller's reply judged as a bot's would be.
func (s *Session) Play(reply *game.Reply) {
	s.Think()
	s.Step([2]game.Orders{s.ReadOrders(game.Home, reply), *s.theirs})
	s.theirs = nil
}

// Forfeit says why the opponent has forfeited, or is nil.
func (s *Session) Forfeit() *Forfeit { return s.opponent.report.Forfeit }
