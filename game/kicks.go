package game

// Outcome is what became of a kick.
type Outcome string

// The outcomes.
const (
	Scored    Outcome = "goal"
	OwnGoal   Outcome = "own_goal"
	Saved     Outcome = "saved"     // a shot that the keeper took, or any ball that it caught
	Blocked   Outcome = "blocked"   // a shot that anyone else took
	Over      Outcome = "over"      // between the posts but above the bar, and no team-mate took it
	Completed Outcome = "completed" // a pass that a team-mate took
	Collected Outcome = "collected" // a pass that the kicker took again
	Lost      Outcome = "lost"      // a pass that an opponent took
	Loose     Outcome = "loose"     // the match ended first
)

// KickResult follows one kick until the ball is taken or goes in. End is in absolute coordinates.
type KickResult struct {
	Tick int `json:"tick"`
	PlayerID
	Shot     bool          `json:"shot"`
	Outcome  Outcome       `json:"outcome"`
	EndTick  int           `json:"endTick"`
	End      Vec           `json:"end"`
	Receiver Optional[int] `json:"receiver,omitzero"` // of a completed pass

	tooHigh bool
}

// Kicks judges every kick of a match from its events. lastBall is where the ball lay at the end.
func (l *League) Kicks(events []Event, lastBall Vec) []KickResult {
	kicks := []KickResult{}
	var rolling *KickResult
	for _, e := range events {
		switch {
		case e.Type == KickEvent:
			scorer, over := l.untouched(l.kicked(&e))
			kicks = append(kicks, KickResult{
				Tick: e.Tick, PlayerID: PlayerID{e.Side, e.Player}, Shot: scorer == e.Side, tooHigh: over == e.Side,
			})
			rolling = &kicks[len(kicks)-1]
		case rolling == nil:
		case e.Type == EndEvent:
			if rolling.Outcome, rolling.EndTick, rolling.End = Loose, e.Tick-1, lastBall; rolling.tooHigh {
				rolling.Outcome = Over
			}
		case e.Type == GoalEvent || e.Type == ControlEvent:
			rolling.Outcome, rolling.EndTick, rolling.End = rolling.outcomeOf(&e), e.Tick, e.Pos.Ground()
			if rolling.Outcome == Completed {
				rolling.Receiver = Some(e.Player)
			}
			rolling.Shot, rolling = rolling.Shot || rolling.Outcome == Scored, nil
		}
	}
	return kicks
}

func (k *KickResult) outcomeOf(end *Event) Outcome {
	ours := end.Side == k.Side
	switch {
	case end.Type == GoalEvent && ours:
		return Scored
	case end.Type == GoalEvent:
		return OwnGoal
	case end.Caught.Value, k.Shot && !ours && end.Player == Keeper:
		return Saved
	case k.Shot:
		return Blocked
	case ours && end.Player != k.Player:
		return Completed
	case k.tooHigh:
		return Over
	case ours:
		return Collected
	default:
		return Lost
	}
}

// WithKicks sets the statistics that follow from the kicks' outcomes, which a match stored without them thus gains.
func WithKicks(stats [2]Stats, kicks []KickResult) [2]Stats {
	for side := range stats {
		stats[side].KickedAhead, stats[side].OverTheBar, stats[side].Saves = 0, 0, 0
	}
	for _, kick := range kicks {
		if kick.Outcome == Saved {
			stats[kick.Side.Other()].Saves++
		}
		if kick.Outcome == Collected {
			stats[kick.Side].KickedAhead++
		} else if kick.tooHigh && kick.Outcome != Completed {
			stats[kick.Side].OverTheBar++
		}
	}
	return stats
}
