package bracket

import (
	"math"
	"slices"
)

// swissRound pairs a round with no rematch and no second bye. A bye is a meeting with Nobody, so the two are one rule.
//
// While everyone has at least half of the seats left to meet, such a round always exists. Beyond that, free pairing can
// run into a dead end (six entrants can after three rounds), so a longer tournament takes whole round-robin rounds.
func (r Rules) swissRound(finished [][]Tie) []meeting {
	standings := r.Standings(finished)
	past := newHistory(r.Entrants, finished)
	if r.Rounds() > r.seats()/2 {
		return r.closestCircleRound(standings, past)
	}
	order := make([]int, 0, r.Entrants)
	for _, standing := range standings {
		order = append(order, standing.Entrant)
	}
	if len(finished) == 0 {
		half := r.Entrants / 2
		for i := range half {
			order[2*i], order[2*i+1] = i, half+i
		}
	}
	return pairDown(order, past)
}

// pairDown gives the bye to the last in order who has had none, then pairs each entrant from the top with the next
// whom it has not met.
func pairDown(order []int, past history) []meeting {
	var meetings []meeting
	if len(order)%2 == 1 {
		at := len(order) - 1
		for at > 0 && past.met(order[at], Nobody) {
			at--
		}
		meetings = append(meetings, meeting{order[at], Nobody}) // first, so that it is the last to be exchanged
		order = slices.Delete(order, at, at+1)
	}
	var stranded []int
	for len(order) > 0 {
		entrant := order[0]
		order = order[1:]
		if at := slices.IndexFunc(order, func(other int) bool { return !past.met(entrant, other) }); at >= 0 {
			meetings = append(meetings, meeting{entrant, order[at]})
			order = slices.Delete(order, at, at+1)
		} else {
			stranded = append(stranded, entrant)
		}
	}
	for two := range slices.Chunk(stranded, 2) {
		meetings = exchange(meetings, two[0], two[1], past)
	}
	return meetings
}

// exchange finds opponents for two entrants who have met, by splitting the lowest meeting that has one for each.
// Between them they have at least as many opponents left as there are seats, all of them in meetings. So some meeting
// holds three of those, and then it can be split.
func exchange(meetings []meeting, upper, lower int, past history) []meeting {
	for at, m := range slices.Backward(meetings) {
		for side := range m {
			if !past.met(m[side], upper) && !past.met(m[1-side], lower) {
				meetings[at] = meeting{m[side], upper}
				return append(meetings, meeting{m[1-side], lower})
			}
		}
	}
	return append(meetings, meeting{upper, lower}) // only after rounds that were not paired by these rules
}

// closestCircleRound returns the unplayed round-robin round whose opponents are closest in points.
func (r Rules) closestCircleRound(standings []Standing, past history) []meeting {
	points := make([]float64, 1+r.Entrants) // from Nobody, who has none
	for _, standing := range standings {
		points[standing.Entrant-Nobody] = standing.Points
	}
	best, bestGaps := 0, math.Inf(1)
	for round := range r.seats() - 1 {
		meetings := r.circleRound(round)
		if past.met(meetings[0][0], meetings[0][1]) {
			continue
		}
		var gaps float64
		for _, m := range meetings {
			gap := points[m[0]-Nobody] - points[m[1]-Nobody]
			gaps += gap * gap
		}
		if gaps < bestGaps {
			best, bestGaps = round, gaps
		}
	}
	return r.circleRound(best)
}

// history says who has met whom, Nobody included.
type history struct {
	entrants int
	seen     []bool
}

func newHistory(entrants int, finished [][]Tie) history {
	h := history{entrants, make([]bool, (entrants+1)*entrants)}
	tiesPlayed := make([]int, entrants)
	for _, ties := range finished {
		for _, tie := range ties {
			h.seen[h.index(tie.A, tie.B)] = true
			tiesPlayed[tie.A]++
			tiesPlayed[tie.B]++
		}
	}
	for entrant, ties := range tiesPlayed {
		h.seen[h.index(entrant, Nobody)] = ties < len(finished)
	}
	return h
}

func (h history) index(a, b int) int { return (min(a, b)-Nobody)*h.entrants + max(a, b) }

func (h history) met(a, b int) bool { return h.seen[h.index(a, b)] }
