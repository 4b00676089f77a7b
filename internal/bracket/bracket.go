// Package bracket holds the rules of tournaments: who plays whom, who wins a tie, and the standings.
// docs/tournaments.md states them for users.
//
// Everything is a function of the Rules and the ties of the finished rounds, so a tournament resumes from its stored
// results alone. An entrant is its index in seeding order: 0 is the top seed.
package bracket

import (
	"cmp"
	"math/bits"
)

// Format is a kind of tournament.
type Format string

// The formats.
const (
	RoundRobin Format = "round-robin"
	Swiss      Format = "swiss"
	Knockout   Format = "knockout"
)

// Nobody stands where an entrant could: opposite a bye, or as the winner of a drawn tie.
const Nobody = -1

// MaxExtraPairs is how many pairs a level knockout tie may add before the higher seed goes through.
const MaxExtraPairs = 3

// Rules are what is fixed when a tournament starts.
type Rules struct {
	Format      Format
	Entrants    int
	PairsPerTie int // 0 means 1
	SwissRounds int // 0 means one more than a knockout would take; never more than Entrants-1 are played
	// WithdrawnIn has the round, from 1, in which an entrant withdrew. It alone changes after the start.
	WithdrawnIn map[int]int
}

// Tie is one meeting of two entrants, over whole pairs of matches. A match is worth 1 point, shared if it is drawn.
type Tie struct {
	A, B             int
	Pairs            int // played so far
	PointsA, PointsB float64
	GoalsA, GoalsB   int
	// WithdrewA and WithdrewB are set by Rules.Concede.
	WithdrewA, WithdrewB bool
}

// Concede ends an undecided tie from which one side or both have withdrawn. Every point of it goes to the side that
// is left, if any. Goals that were scored stand.
func (r Rules) Concede(tie Tie, withdrewA, withdrewB bool) Tie {
	tie.WithdrewA, tie.WithdrewB, tie.PointsA, tie.PointsB = withdrewA, withdrewB, 0, 0
	if !withdrewA {
		tie.PointsA = r.pointsPerTie()
	}
	if !withdrewB {
		tie.PointsB = r.pointsPerTie()
	}
	return tie
}

// Round is who plays whom, and who sits out. In each tie, A is the higher seed.
type Round struct {
	Ties []Tie
	Byes []int
}

// Rounds returns the number of rounds in the whole tournament: 0 with fewer than two entrants or an unknown format.
func (r Rules) Rounds() int {
	if r.Entrants < 2 {
		return 0
	}
	halvings := bits.Len(uint(r.Entrants - 1))
	switch r.Format {
	case RoundRobin:
		return r.seats() - 1
	case Swiss:
		return min(cmp.Or(max(r.SwissRounds, 0), halvings+1), r.Entrants-1)
	case Knockout:
		return halvings
	}
	return 0
}

// Next returns the round that follows the finished ones, or false when the tournament is over.
// finished holds each round's ties, in any order within the round, and every one of them must be Done.
func (r Rules) Next(finished [][]Tie) (Round, bool) {
	if len(finished) >= r.Rounds() {
		return Round{}, false
	}
	var meetings []meeting
	switch r.Format {
	case RoundRobin:
		meetings = r.circleRound(len(finished))
	case Swiss:
		meetings = r.swissRound(finished)
	case Knockout:
		column := r.Tree(finished)[len(finished)]
		for i := 0; i < len(column); i += 2 {
			meetings = append(meetings, meeting{column[i], column[i+1]})
		}
	}
	var round Round
	for _, m := range meetings {
		if a, b := min(m[0], m[1]), max(m[0], m[1]); a == Nobody {
			round.Byes = append(round.Byes, b)
		} else {
			round.Ties = append(round.Ties, Tie{A: a, B: b})
		}
	}
	return round, true
}

// meeting is two entrants who are to play, or one and Nobody.
type meeting [2]int

// seats is the number of entrants, counting Nobody as one where that makes it even.
func (r Rules) seats() int { return r.Entrants + r.Entrants%2 }

func (r Rules) pairsPerTie() int { return max(r.PairsPerTie, 1) }

func (r Rules) pointsPerTie() float64 { return float64(2 * r.pairsPerTie()) }

// hasWithdrawn reports whether an entrant withdrew in a round, counted from 1, or before it.
func (r Rules) hasWithdrawn(entrant, round int) bool {
	in, withdrew := r.WithdrawnIn[entrant]
	return withdrew && in <= round
}

// Reason is why a tie ended as it did.
type Reason string

// The reasons. Only a knockout tie is won on goals or seeding, and only other ties are drawn.
const (
	OnPoints     Reason = "points"
	OnGoals      Reason = "goals"
	OnSeeding    Reason = "seeding"
	Drawn        Reason = "drawn"
	OnWithdrawal Reason = "withdrawal"
)

// Decision is the state of a tie. Until it is Done, play one more pair and ask again.
type Decision struct {
	Done   bool
	Winner int // Nobody unless the tie has been won
	Reason Reason
}

// Decide says whether a tie is over, who won it, and why.
func (r Rules) Decide(tie Tie) Decision {
	won := func(lead int, reason Reason) Decision {
		if lead > 0 {
			return Decision{true, tie.A, reason}
		}
		return Decision{true, tie.B, reason}
	}
	switch {
	case tie.WithdrewA && tie.WithdrewB:
		return Decision{true, Nobody, OnWithdrawal}
	case tie.WithdrewA || tie.WithdrewB:
		return won(cmp.Compare(tie.PointsA, tie.PointsB), OnWithdrawal)
	case tie.Pairs < r.pairsPerTie():
		return Decision{Winner: Nobody}
	case tie.PointsA != tie.PointsB:
		return won(cmp.Compare(tie.PointsA, tie.PointsB), OnPoints)
	case r.Format != Knockout:
		return Decision{true, Nobody, Drawn}
	case tie.GoalsA != tie.GoalsB:
		return won(tie.GoalsA-tie.GoalsB, OnGoals)
	case tie.Pairs < r.pairsPerTie()+MaxExtraPairs:
		return Decision{Winner: Nobody}
	}
	return won(tie.B-tie.A, OnSeeding)
}
