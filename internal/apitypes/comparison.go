package apitypes

import (
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/compare"
)

// Comparison says whether A is better than B.
type Comparison struct {
	Pairs       int           `json:"pairs" jsonschema:"the pairs that A played; a pair is one seed from both sides"`
	Matches     int           `json:"matches" jsonschema:"all matches played, B's against a field included"`
	League      string        `json:"league"`
	Seed        string        `json:"seed"`
	A           compare.Tally `json:"a" jsonschema:"my draft's matches"`
	B           compare.Tally `json:"b" jsonschema:"the baseline's"`
	Goals       Mine[int]     `json:"goals" jsonschema:"in all of A's matches"`
	Score       float64       `json:"score" jsonschema:"A's share of the points that A and B took"`
	Elo         float64       `json:"elo" jsonschema:"A's strength minus B's"`
	EloInterval [2]float64    `json:"eloInterval" jsonschema:"95%, over pairs"`
	Verdict     string        `json:"verdict" jsonschema:"better, worse or unclear"`
	ByOpponent  []VsOpponent  `json:"byOpponent"`
	WorstLosses []Loss        `json:"worstLosses" jsonschema:"simulate with the same code, league, opponent, seed and side to see one"`
}

// VsOpponent is how A, and against a field B too, did against one opponent.
type VsOpponent struct {
	Opponent Contender      `json:"opponent"`
	A        compare.Tally  `json:"a"`
	B        *compare.Tally `json:"b,omitempty"`
}

// Loss is a match that A lost.
type Loss struct {
	Opponent  Contender `json:"opponent"`
	Seed      string    `json:"seed"`
	Side      string    `json:"side"`
	Score     Mine[int] `json:"score"`
	Forfeited bool      `json:"forfeited"`
}

// Comparison renders the result for a line-up.
func (r Reader) Comparison(result compare.Result, lineUp []archive.Bot) Comparison {
	out := Comparison{
		Pairs: result.Pairs, Matches: result.Matches, League: result.League, Seed: result.Seed,
		A: result.Total[compare.A], B: result.Total[compare.B],
		Goals: Mine[int]{result.GoalsFor, result.GoalsAgainst}, Score: result.Score, Elo: tenths(result.Elo), Verdict: string(result.Verdict),
		EloInterval: [2]float64{tenths(result.EloInterval[0]), tenths(result.EloInterval[1])},
		ByOpponent:  []VsOpponent{},
		WorstLosses: List(result.WorstLosses, func(l compare.Loss) Loss {
			return Loss{r.Contender(lineUp[l.Opponent]), l.Seed, l.Side.String(), Mine[int]{l.For, l.Against}, l.Forfeited}
		}),
	}
	for place, bot := range lineUp {
		if tallies := result.ByOpponent[place]; tallies != nil {
			vs := VsOpponent{Opponent: r.Contender(bot), A: tallies[compare.A]}
			if place >= compare.Field {
				vs.B = &tallies[compare.B]
			}
			out.ByOpponent = append(out.ByOpponent, vs)
		}
	}
	return out
}

// CompareStarted is a comparison that has been queued.
type CompareStarted struct {
	ID  string `json:"id"`
	URL string `json:"url" jsonschema:"GET it with ?wait=30"`
}

// CompareStatus is how far a comparison has come.
type CompareStatus struct {
	ID         string      `json:"id"`
	Status     string      `json:"status" jsonschema:"running, done, failed or cancelled"`
	Progress   float64     `json:"progress" jsonschema:"0 to 1"`
	Note       string      `json:"note,omitempty" jsonschema:"why it failed, or is done with progress below 1"`
	Comparison *Comparison `json:"comparison" jsonschema:"null until it is done"`
}
