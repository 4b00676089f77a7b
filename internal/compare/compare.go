// Package compare lays out the matches that compare two bots, A and B, and sums up their outcomes.
// It plays nothing, so the command line and the server give the same answer for the same seed.
package compare

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/script"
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
	// UntilClear stops at the first of some looks that gives a verdict, and so makes Pairs the most.
	UntilClear bool `json:"untilClear,omitempty"`
	// Drill starts every match from a position, with the subject as its own side.
	Drill *game.Drill `json:"drill,omitempty"`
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

// firstLook is about how many pairs, over all opponents, are played before the first of several looks.
const firstLook = 10

// Looks lists how many matches have been played at each point where the comparison may end. The pairs double between
// them.
func (p Plan) Looks() (matches []int) {
	for pairs := max(2, firstLook/max(1, p.Opponents)); p.UntilClear && pairs < p.Pairs; pairs *= 2 {
		matches = append(matches, Plan{Pairs: pairs, Opponents: p.Opponents}.Matches())
	}
	return append(matches, p.Matches())
}

// Over reports whether the outcomes of the first fixtures end the comparison.
func (p Plan) Over(outcomes []Outcome) bool {
	return len(outcomes) == p.Matches() ||
		slices.Contains(p.Looks(), len(outcomes)) && p.Summarize(outcomes).Verdict != rating.Unclear
}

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
	fixture := Fixture{
		Subject: n % p.block() / 2, Opponent: B, Side: game.Side(n % 2), Seed: hex.EncodeToString(sum[:6]),
	}
	if p.Opponents > 0 {
		fixture.Opponent = Field + block%p.Opponents
	}
	return fixture
}

// Spec returns what to play for a fixture, given its home and away code.
func (p Plan) Spec(f Fixture, sources [2]string) match.Spec {
	return match.Spec{League: game.FindLeague(p.League), Seed: f.Seed, Sources: sources, Drill: p.Drill.As(f.Side)}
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
	// Why explains Forfeited and OppWhy OppForfeited. Comparisons of the first release have neither.
	Why    *Forfeit `json:"w,omitempty"`
	OppWhy *Forfeit `json:"v,omitempty"`
}

// Forfeit is what a comparison keeps of one.
type Forfeit struct {
	Tick    int            `json:"tick"`
	Reason  game.Reason    `json:"reason"`
	Message locale.Message `json:"message"`
	script.Place
}

func briefly(f *match.Forfeit) *Forfeit {
	if f == nil {
		return nil
	}
	return &Forfeit{f.Tick, f.Reason, f.Message, script.Place{File: f.File, Line: f.Line, Column: f.Column}}
}

// Outcome reads the fixture's report. In a drill the points go by the whole score, and the goals are the drill's own.
func (f Fixture) Outcome(report *match.Report) Outcome {
	before := report.Events[0].Score
	return Outcome{
		Points:  game.Points(report.Winner, f.Side),
		For:     report.Score.Of(f.Side) - before.Of(f.Side),
		Against: report.Score.Of(f.Side.Other()) - before.Of(f.Side.Other()),
		Why:     briefly(report.Bots[f.Side].Forfeit), OppWhy: briefly(report.Bots[f.Side.Other()].Forfeit),
		Forfeited: report.Bots[f.Side].Forfeit != nil, OppForfeited: report.Bots[f.Side.Other()].Forfeit != nil,
	}
}
