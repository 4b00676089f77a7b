package game

import "math"

// Stats describes one side's match.
type Stats struct {
	// Possession is the side's share, 0 to 1, of the ticks that ended with the ball owned.
	Possession float64 `json:"possession"`
	// Shots are kicks that, untouched, would have entered the opponent's goal. Passes are all other kicks.
	Shots  int `json:"shots"`
	Passes int `json:"passes"`
	// PassesCompleted are passes next taken by a team-mate.
	PassesCompleted int `json:"passesCompleted"`
	Tackles         int `json:"tackles"`
	// KickedAhead are passes that the kicker took again, and OverTheBar those that were too high to be shots and
	// reached no team-mate. Neither was meant for one.
	KickedAhead int `json:"kickedAhead"`
	OverTheBar  int `json:"overTheBar"`
	// Saves are the opponent's shots that the keeper took, and its catches.
	Saves int `json:"saves"`
	// FirstTouchesLost counts being tackled in the tick of taking a loose ball.
	FirstTouchesLost int `json:"firstTouchesLost"`
	// Sprinted is the distance that the side's players ran faster than MaxSpeed, to 0.1.
	Sprinted float64 `json:"sprinted"`
}

// PassesTried leaves out the passes that were not meant for a team-mate. PassesCompleted is a share of these.
func (s Stats) PassesTried() int { return s.Passes - s.KickedAhead - s.OverTheBar }

// Result is everything public about a finished match.
type Result struct {
	Score  Score
	Winner Side
	Stats  [2]Stats
	Events []Event
	Frames []Frame
}

// Result describes the match once it is Over.
func (r *Referee) Result() Result {
	stats := WithKicks(r.stats, r.league.Kicks(r.events, Vec{}))
	for side := range r.teams {
		var sprinted float64
		for _, p := range r.teams[side] {
			sprinted += p.sprinted
		}
		stats[side].Sprinted = math.Round(sprinted*10) / 10
	}
	if owned := r.ownedTicks[Home] + r.ownedTicks[Away]; owned > 0 {
		for _, side := range Sides {
			stats[side].Possession = float64(r.ownedTicks[side]) / float64(owned)
		}
	}
	return Result{Score: r.score, Winner: r.winner(), Stats: stats, Events: r.events, Frames: r.frames}
}

// winner goes by goals, unless someone forfeited: then whoever held out longer wins.
func (r *Referee) winner() Side {
	home, away := r.score.Home, r.score.Away
	if r.forfeitAt != [2]int{never, never} {
		home, away = r.forfeitAt[Home], r.forfeitAt[Away]
	}
	switch {
	case home > away:
		return Home
	case away > home:
		return Away
	default:
		return Nobody
	}
}

// Points returns what a match with this winner is worth to a side: 1, 0.5 or 0.
func Points(winner, side Side) float64 {
	switch winner {
	case side:
		return 1
	case Nobody:
		return 0.5
	default:
		return 0
	}
}
