package game

// Loss says how the conceding side came to be without the ball.
type Loss string

// The ways in which a goal begins.
const (
	LostToTackle       Loss = "tackle"
	LostToInterception Loss = "interception" // the scorers collected one of its kicks
	LostAtKickOff      Loss = "kickoff"      // it had not touched the ball since the kick-off
	LostToOwnGoal      Loss = "own_goal"
)

// Cause is how a goal came about.
type Cause struct {
	How Loss
	// LostBy is the conceding side's last player to have the ball, or NoPlayer.
	// LostAt is the tick of the tackle, of that player's kick, or of the kick-off.
	LostBy, LostAt int
	ShotAt         int
	ShotFrom       Vec
}

// CauseOf explains the goal that is the last of these events.
func CauseOf(events []Event) Cause {
	goal := events[len(events)-1]
	var cause Cause
	shotSeen := false
	for i := len(events) - 2; i >= 0; i-- {
		e := events[i]
		isShot := e.Type == KickEvent && !shotSeen
		if isShot {
			cause.ShotAt, cause.ShotFrom, shotSeen = e.Tick, e.Pos, true
		}
		switch {
		case isShot && e.Side != goal.Side:
			cause.How, cause.LostBy = LostToOwnGoal, e.Player
		case e.Type == KickEvent && e.Side != goal.Side:
			cause.How, cause.LostBy = LostToInterception, e.Player
		case e.Type == TackleEvent:
			cause.How, cause.LostBy = LostToTackle, e.From
		case e.Type == KickOffEvent:
			cause.How, cause.LostBy = LostAtKickOff, NoPlayer
		default:
			continue
		}
		cause.LostAt = e.Tick
		break
	}
	return cause
}
