package game

// Loss says how the conceding side came to be without the ball.
type Loss string

// The ways in which a goal begins.
const (
	LostToTackle       Loss = "tackle"
	LostAtFirstTouch   Loss = "first_touch"  // tackled in the tick that it took a loose ball
	LostToInterception Loss = "interception" // the scorers collected one of its kicks
	LostToCatch        Loss = "catch"        // the scorers' keeper caught one
	LostAtKickOff      Loss = "kickoff"      // it had not touched the ball since the kick-off
	LostInPosition     Loss = "position"     // likewise, since the drill began
	LostToOwnGoal      Loss = "own_goal"
)

// Flight says what part the air had in a goal. It is "" for none.
type Flight string

// The flights.
const (
	Lob   Flight = "lob"   // the shot was lifted
	Cross Flight = "cross" // the scorers' kick before it was
)

// Cause is how a goal came about.
type Cause struct {
	How Loss
	// LostBy is the conceding side's last player to have the ball, or NoPlayer.
	// LostAt is the tick of the tackle, of that player's kick, or of the kick-off.
	LostBy, LostAt int
	ShotAt         int
	ShotFrom       Vec
	Flight         Flight
}

// CauseOf explains the goal that is the last of these events.
func CauseOf(events []Event) Cause {
	goal := events[len(events)-1]
	var cause Cause
	kicks := 0
	for i := len(events) - 2; i >= 0; i-- {
		e := events[i]
		if e.Type == KickEvent {
			kicks++
			cause.noteKick(&e, kicks, goal.Side)
		}
		switch {
		case e.Type == KickEvent && e.Side != goal.Side && kicks == 1:
			cause.How, cause.LostBy = LostToOwnGoal, e.Player
		case e.Type == KickEvent && e.Side != goal.Side && events[i+1].Caught.Value:
			cause.How, cause.LostBy = LostToCatch, e.Player
		case e.Type == KickEvent && e.Side != goal.Side:
			cause.How, cause.LostBy = LostToInterception, e.Player
		case e.Type == TackleEvent && i > 0 && events[i-1].Type == ControlEvent && events[i-1].Tick == e.Tick:
			cause.How, cause.LostBy = LostAtFirstTouch, e.From
		case e.Type == TackleEvent:
			cause.How, cause.LostBy = LostToTackle, e.From
		case e.Type == KickOffEvent:
			cause.How, cause.LostBy = LostAtKickOff, NoPlayer
		case e.Type == DrillEvent:
			if cause.How, cause.LostBy = LostInPosition, NoPlayer; kicks == 0 {
				cause.ShotAt = e.Tick // the ball was on its way
			}
		default:
			continue
		}
		cause.LostAt = e.Tick
		break
	}
	return cause
}

// noteKick takes the nth kick back from the goal.
func (c *Cause) noteKick(kick *Event, nth int, scorers Side) {
	lifted := kick.Vel.Z.Value > 0
	if nth == 1 {
		c.ShotAt, c.ShotFrom = kick.Tick, kick.Pos.Ground()
	}
	switch {
	case lifted && nth == 1:
		c.Flight = Lob
	case lifted && nth == 2 && kick.Side == scorers && c.Flight == "":
		c.Flight = Cross
	}
}
