package bracket

import (
	"cmp"
	"slices"
)

// Standing is an entrant's line in the table.
type Standing struct {
	Entrant int
	Rank    int // from 1; shared only in a knockout, by those who got equally far

	Points                 float64 // from matches, and from a Swiss bye
	Won, Drawn, Lost, Byes int     // ties
	GoalsFor, GoalsAgainst int
	// TieBreak is the first tie-break. In a round-robin it is the points taken from entrants who are level on points,
	// and in a Swiss the sum of the opponents' points. A knockout has none.
	TieBreak float64
	// Withdrawn entrants rank below all others, whatever they had won.
	Withdrawn bool
}

// Standings returns the table after the finished rounds, best first.
func (r Rules) Standings(finished [][]Tie) []Standing {
	table := r.totals(finished)
	if r.Format == Knockout {
		return rankByProgress(table)
	}
	for _, ties := range finished {
		for _, tie := range ties {
			a, b := &table[tie.A], &table[tie.B]
			if r.Format == Swiss {
				a.TieBreak, b.TieBreak = a.TieBreak+b.Points, b.TieBreak+a.Points
			} else if a.Points == b.Points {
				a.TieBreak, b.TieBreak = a.TieBreak+tie.PointsA, b.TieBreak+tie.PointsB
			}
		}
	}
	slices.SortFunc(table, func(a, b Standing) int {
		return cmp.Or(
			withdrawnLast(a, b),
			cmp.Compare(b.Points, a.Points),
			cmp.Compare(b.TieBreak, a.TieBreak),
			cmp.Compare(b.GoalsFor-b.GoalsAgainst, a.GoalsFor-a.GoalsAgainst),
			cmp.Compare(b.GoalsFor, a.GoalsFor),
			cmp.Compare(a.Entrant, b.Entrant),
		)
	})
	for place := range table {
		table[place].Rank = place + 1
	}
	return table
}

// totals adds up each entrant's ties and byes, in seeding order.
func (r Rules) totals(finished [][]Tie) []Standing {
	table := make([]Standing, r.Entrants)
	for entrant := range table {
		table[entrant] = Standing{Entrant: entrant, Withdrawn: r.hasWithdrawn(entrant, len(finished))}
	}
	for round, ties := range finished {
		played := make([]bool, r.Entrants)
		for _, tie := range ties {
			decision := r.Decide(tie)
			table[tie.A].add(decision, tie.PointsA, tie.GoalsA, tie.GoalsB)
			table[tie.B].add(decision, tie.PointsB, tie.GoalsB, tie.GoalsA)
			played[tie.A], played[tie.B] = true, true
		}
		for entrant := range table {
			if played[entrant] || r.Format == Knockout && round > 0 {
				continue
			}
			table[entrant].Byes++
			if r.Format == Swiss && !r.hasWithdrawn(entrant, round) {
				table[entrant].Points += r.pointsPerTie()
			}
		}
	}
	return table
}

func (s *Standing) add(decision Decision, points float64, goalsFor, goalsAgainst int) {
	s.Points += points
	s.GoalsFor += goalsFor
	s.GoalsAgainst += goalsAgainst
	switch {
	case decision.Winner == s.Entrant:
		s.Won++
	case decision.Reason == Drawn:
		s.Drawn++
	default:
		s.Lost++
	}
}

func withdrawnLast(a, b Standing) int {
	switch {
	case a.Withdrawn == b.Withdrawn:
		return 0
	case a.Withdrawn:
		return 1
	}
	return -1
}

func rankByProgress(table []Standing) []Standing {
	further := func(a, b Standing) int { return cmp.Or(withdrawnLast(a, b), cmp.Compare(b.Won+b.Byes, a.Won+a.Byes)) }
	slices.SortStableFunc(table, further)
	for place := range table {
		table[place].Rank = place + 1
		if place > 0 && further(table[place-1], table[place]) == 0 {
			table[place].Rank = table[place-1].Rank
		}
	}
	return table
}
