package compare

import (
	"cmp"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/rating"
)

// Tally counts one bot's matches.
type Tally struct {
	Wins     int `json:"wins"`
	Draws    int `json:"draws"`
	Losses   int `json:"losses"`
	Forfeits int `json:"forfeits"`
}

// Add counts one match.
func (t *Tally) Add(points float64, forfeited bool) {
	switch points {
	case 1:
		t.Wins++
	case 0:
		t.Losses++
	default:
		t.Draws++
	}
	if forfeited {
		t.Forfeits++
	}
}

// Played is a fixture with its outcome.
type Played struct {
	Fixture
	Outcome
}

// Forfeits are those of one bot, with one reason, on one line. First is the first match that had one, and Bot a place
// in the line-up.
type Forfeits struct {
	Forfeit
	Bot, Count int
	First      Fixture
}

// Scoring counts, for A or B as the subject, the matches in which it scored and those in which it conceded.
type Scoring struct {
	Matches  int `json:"matches"`
	Scored   int `json:"scored"`
	Conceded int `json:"conceded"`
}

// Result is a finished comparison.
type Result struct {
	rating.Summary
	League, Seed           string
	Pairs, Matches         int // A's pairs, and everyone's matches
	GoalsFor, GoalsAgainst int // A's
	// Total is by A and B. ByOpponent is by place in the line-up and then by A and B.
	Total       [2]Tally
	ByOpponent  map[int]*[2]Tally
	WorstLosses []Played // A's
	Played      []Played
	Forfeits    []Forfeits // commonest first
	IsDrill     bool
	Scoring     [2]Scoring
	// GoalDifference is A's in a match, less B's if they played a field. Its interval is nil after too few pairs.
	GoalDifference         float64
	GoalDifferenceInterval *[2]float64
}

const listedLosses = 3

// Summarize sums up the outcomes of the first fixtures, as far as they make whole pairs.
func (p Plan) Summarize(outcomes []Outcome) Result {
	pairs := len(outcomes) / p.block()
	result := Result{
		League: p.League, Seed: p.Seed, Pairs: pairs, Matches: pairs * p.block(), ByOpponent: map[int]*[2]Tally{},
		IsDrill: p.Drill != nil,
	}
	points, margins := [2][]float64{make([]float64, pairs), make([]float64, pairs)}, make([]float64, pairs)
	for n, outcome := range outcomes[:result.Matches] {
		played := Played{p.Fixture(n), outcome}
		points[played.Subject][n/p.block()] += outcome.Points
		margins[n/p.block()] += float64((1-2*played.Subject)*(outcome.For-outcome.Against)) / 2
		result.add(played)
	}

	slices.SortStableFunc(result.WorstLosses, func(x, y Played) int { return cmp.Compare(y.badness(), x.badness()) })
	result.WorstLosses = result.WorstLosses[:min(len(result.WorstLosses), listedLosses)]
	slices.SortStableFunc(result.Forfeits, func(x, y Forfeits) int { return cmp.Or(x.Bot-y.Bot, y.Count-x.Count) })
	looks := rating.Looks(len(p.Looks()))
	if p.Opponents == 0 {
		result.Summary = looks.HeadToHead(points[A])
	} else {
		result.Summary = looks.AgainstField(points[A], points[B])
	}
	result.GoalDifference, result.GoalDifferenceInterval = looks.Mean(margins)
	return result
}

func (r *Result) add(m Played) {
	r.Played = append(r.Played, m)
	if r.ByOpponent[m.Opponent] == nil {
		r.ByOpponent[m.Opponent] = new([2]Tally)
	}
	for _, tallies := range []*[2]Tally{&r.Total, r.ByOpponent[m.Opponent]} {
		tallies[m.Subject].Add(m.Points, m.Forfeited)
		if m.Opponent == B {
			tallies[B].Add(1-m.Points, m.OppForfeited)
		}
	}
	r.addForfeit(m.Subject, m.Why, m.Fixture)
	r.addForfeit(m.Opponent, m.OppWhy, m.Fixture)
	scoring := &r.Scoring[m.Subject]
	scoring.Matches++
	scoring.Scored += min(m.For, 1)
	scoring.Conceded += min(m.Against, 1)
	if m.Subject != A {
		return
	}
	r.GoalsFor, r.GoalsAgainst = r.GoalsFor+m.For, r.GoalsAgainst+m.Against
	if m.Points == 0 {
		r.WorstLosses = append(r.WorstLosses, m)
	}
}

func (r *Result) addForfeit(bot int, why *Forfeit, in Fixture) {
	if why == nil {
		return
	}
	for i := range r.Forfeits {
		group := &r.Forfeits[i]
		if group.Bot == bot && group.Reason == why.Reason && group.File == why.File && group.Line == why.Line {
			group.Count++
			return
		}
	}
	r.Forfeits = append(r.Forfeits, Forfeits{Forfeit: *why, Bot: bot, Count: 1, First: in})
}

// TimeLeft estimates how long the rest would take at the pace so far. With UntilClear it is the most.
func (p Plan) TimeLeft(played int, taken time.Duration) time.Duration {
	return taken * time.Duration(p.Matches()-played) / time.Duration(max(played, 1))
}

// badness puts a forfeit, which is a bug, before any defeat.
func (o Outcome) badness() int {
	if o.Forfeited {
		return game.Ticks
	}
	return o.Against - o.For
}
