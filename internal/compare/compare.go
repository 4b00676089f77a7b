// Package compare lays out the matches that compare two bots, A and B, and sums up their outcomes.
// It plays nothing, so the command line and the server give the same answer for the same seed.
package compare

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/rating"
)

// The places in a line-up: A, B, then the opponents of the field, if there is one.
const (
	A = iota
	B
	Field
)

// Plan is A against B or, with Opponents, both against each of them on the same seeds.
type Plan struct {
	League    string `json:"-"` // a stored comparison has it in a column
	Seed      string `json:"seed"`
	Pairs     int    `json:"pairs"` // against each opponent
	Opponents int    `json:"opponents"`
}

// block is the number of matches on one seed: A's pair and, against a field, B's.
func (p Plan) block() int {
	if p.Opponents == 0 {
		return 2
	}
	return 4
}

// Matches is the number of fixtures.
func (p Plan) Matches() int { return p.Pairs * max(1, p.Opponents) * p.block() }

// Fixture is one match. Subject and Opponent are places in the line-up.
type Fixture struct {
	Subject, Opponent int
	Side              game.Side // the subject's
	Seed              string
}

// Fixture returns match n, from 0. Opponents take turns, so a comparison that stops early is still balanced.
func (p Plan) Fixture(n int) Fixture {
	block := n / p.block()
	sum := sha256.Sum256(fmt.Appendf(nil, "%s:%d", p.Seed, block))
	fixture := Fixture{Subject: n % p.block() / 2, Opponent: B, Side: game.Side(n % 2), Seed: hex.EncodeToString(sum[:6])}
	if p.Opponents > 0 {
		fixture.Opponent = Field + block%p.Opponents
	}
	return fixture
}

// Spec returns what to play for a fixture, given its home and away code.
func (p Plan) Spec(f Fixture, sources [2]string) match.Spec {
	return match.Spec{League: game.FindLeague(p.League), Seed: f.Seed, Sources: sources}
}

// Sides picks a fixture's home and away from a line-up.
func Sides[Bot any](f Fixture, lineUp []Bot) (sides [2]Bot) {
	sides[f.Side], sides[f.Side.Other()] = lineUp[f.Subject], lineUp[f.Opponent]
	return sides
}

// Outcome is how a fixture went for its subject. Comparisons store it as JSON.
type Outcome struct {
	Points       float64 `json:"p"`
	For          int     `json:"f"`
	Against      int     `json:"a"`
	Forfeited    bool    `json:"x,omitempty"`
	OppForfeited bool    `json:"y,omitempty"`
}

// Outcome reads the fixture's report.
func (f Fixture) Outcome(report *match.Report) Outcome {
	return Outcome{
		Points: game.Points(report.Winner, f.Side),
		For:    report.Score.Of(f.Side), Against: report.Score.Of(f.Side.Other()),
		Forfeited: report.Bots[f.Side].Forfeit != nil, OppForfeited: report.Bots[f.Side.Other()].Forfeit != nil,
	}
}

// Tally counts one bot's matches.
type Tally struct {
	Wins     int `json:"wins"`
	Draws    int `json:"draws"`
	Losses   int `json:"losses"`
	Forfeits int `json:"forfeits"`
}

func (t *Tally) add(points float64, forfeited bool) {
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

// Loss is a match that A lost.
type Loss struct {
	Fixture
	Outcome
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
	WorstLosses []Loss
}

const listedLosses = 3

// Summarize sums up the outcomes of the first fixtures, as far as they make whole pairs.
func (p Plan) Summarize(outcomes []Outcome) Result {
	pairs := len(outcomes) / p.block()
	result := Result{League: p.League, Seed: p.Seed, Pairs: pairs, Matches: pairs * p.block(), ByOpponent: map[int]*[2]Tally{}}
	points := [2][]float64{make([]float64, pairs), make([]float64, pairs)}
	for n, outcome := range outcomes[:result.Matches] {
		fixture := p.Fixture(n)
		points[fixture.Subject][n/p.block()] += outcome.Points
		if result.ByOpponent[fixture.Opponent] == nil {
			result.ByOpponent[fixture.Opponent] = new([2]Tally)
		}
		for _, tallies := range []*[2]Tally{&result.Total, result.ByOpponent[fixture.Opponent]} {
			tallies[fixture.Subject].add(outcome.Points, outcome.Forfeited)
			if fixture.Opponent == B {
				tallies[B].add(1-outcome.Points, outcome.OppForfeited)
			}
		}
		if fixture.Subject != A {
			continue
		}
		result.GoalsFor, result.GoalsAgainst = result.GoalsFor+outcome.For, result.GoalsAgainst+outcome.Against
		if outcome.Points == 0 {
			result.WorstLosses = append(result.WorstLosses, Loss{fixture, outcome})
		}
	}

	slices.SortStableFunc(result.WorstLosses, func(x, y Loss) int { return cmp.Compare(y.badness(), x.badness()) })
	result.WorstLosses = result.WorstLosses[:min(len(result.WorstLosses), listedLosses)]
	if p.Opponents == 0 {
		result.Summary = rating.HeadToHead(points[A])
	} else {
		result.Summary = rating.AgainstField(points[A], points[B])
	}
	return result
}

// badness puts a forfeit, which is a bug, before any defeat.
func (o Outcome) badness() int {
	if o.Forfeited {
		return game.Ticks
	}
	return o.Against - o.For
}
