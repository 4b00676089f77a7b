package game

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
}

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
	stats := r.stats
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
