package apitypes

import (
	"cmp"
	"math"

	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/script"
)

// Comparison says whether A is better than B.
type Comparison struct {
	Pairs                  int            `json:"pairs" jsonschema:"the pairs that A played; a pair is one seed from both sides"`
	Matches                int            `json:"matches" jsonschema:"all matches played, B's against a field included"`
	League                 string         `json:"league"`
	Seed                   string         `json:"seed"`
	A                      compare.Tally  `json:"a" jsonschema:"my draft's matches"`
	B                      compare.Tally  `json:"b" jsonschema:"the baseline's"`
	Goals                  Mine[int]      `json:"goals" jsonschema:"in all of A's matches"`
	GoalDifference         float64        `json:"goalDifference" jsonschema:"A's in a match, less B's against a field; it ranks bots that all win"`
	GoalDifferenceInterval *[2]float64    `json:"goalDifferenceInterval,omitempty" jsonschema:"95%, over pairs; absent after too few"`
	Score                  float64        `json:"score" jsonschema:"A's share of the points that A and B took"`
	Elo                    float64        `json:"elo" jsonschema:"A's strength minus B's"`
	EloInterval            [2]float64     `json:"eloInterval" jsonschema:"95%, over pairs"`
	Verdict                string         `json:"verdict" jsonschema:"better, worse or unclear"`
	ByOpponent             []VsOpponent   `json:"byOpponent"`
	WorstLosses            []Loss         `json:"worstLosses" jsonschema:"simulate with the same code, league, opponent, seed and side to see one"`
	Forfeits               []ForfeitGroup `json:"forfeits" jsonschema:"grouped by bot, reason and line"`
	Drill                  *DrillScoring  `json:"drill,omitempty" jsonschema:"how often A, and against a field B, scored and conceded from the position"`
	Rows                   []Row          `json:"rows,omitempty" jsonschema:"every match, if asked for"`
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

// Row is one match of A or B.
type Row struct {
	Bot       string    `json:"bot" jsonschema:"a or b"`
	Opponent  string    `json:"opponent"`
	Seed      string    `json:"seed"`
	Side      string    `json:"side"`
	Points    float64   `json:"points"`
	Score     Mine[int] `json:"score"`
	Forfeited bool      `json:"forfeited,omitempty"`
}

// ForfeitGroup counts one bot's forfeits for one reason on one line. Of another team's it tells no more than the
// reason.
type ForfeitGroup struct {
	Bot     string `json:"bot" jsonschema:"a, b, or opponent"`
	Name    string `json:"name"`
	Count   int    `json:"count"`
	Reason  string `json:"reason"`
	Message string `json:"message,omitempty"`
	script.Place
	// The rest is of the first such match.
	Tick     int       `json:"tick"`
	Opponent Contender `json:"opponent"`
	Seed     string    `json:"seed"`
	Side     string    `json:"side" jsonschema:"the side that this bot played"`
}

// DrillScoring answers "how often do I score from here?".
type DrillScoring struct {
	A compare.Scoring  `json:"a"`
	B *compare.Scoring `json:"b,omitempty"`
}

func role(place int) string {
	return [...]string{compare.A: "a", compare.B: "b", compare.Field: "opponent"}[min(place, compare.Field)]
}

// mostForfeitGroups keeps a reply small when a bot runs out of ops on another line in every match.
const mostForfeitGroups = 6

// ForfeitGroups renders a result's commonest forfeits.
func (r Reader) ForfeitGroups(result compare.Result, lineUp []archive.Bot) []ForfeitGroup {
	return List(result.Forfeits[:min(len(result.Forfeits), mostForfeitGroups)], func(f compare.Forfeits) ForfeitGroup {
		side, other := f.First.Side, f.First.Opponent
		if f.Bot == other {
			side, other = side.Other(), f.First.Subject
		}
		return ForfeitGroup{
			Bot: role(f.Bot), Name: r.Contender(lineUp[f.Bot]).Name, Count: f.Count, Reason: string(f.Reason),
			Message: f.Message.In(r.Lang),
			Place:   f.Place, Tick: f.Tick, Opponent: r.Contender(lineUp[other]),
			Seed: f.First.Seed, Side: side.String(),
		}
	})
}

// Rows renders every match of a result.
func (r Reader) Rows(result compare.Result, lineUp []archive.Bot) []Row {
	return List(result.Played, func(m compare.Played) Row {
		opponent := r.Contender(lineUp[m.Opponent])
		return Row{
			role(m.Subject), cmp.Or(opponent.Boss, opponent.Name), m.Seed, m.Side.String(), m.Points,
			Mine[int]{m.For, m.Against}, m.Forfeited,
		}
	})
}

func hundredths(f float64) float64 { return math.Round(f*100)/100 + 0 }

// Comparison renders the result for a line-up.
func (r Reader) Comparison(result compare.Result, lineUp []archive.Bot) Comparison {
	out := Comparison{
		Pairs: result.Pairs, Matches: result.Matches, League: result.League, Seed: result.Seed,
		A: result.Total[compare.A], B: result.Total[compare.B],
		Goals: Mine[int]{result.GoalsFor, result.GoalsAgainst}, Score: result.Score, Elo: tenths(result.Elo),
		Verdict:     string(result.Verdict),
		EloInterval: [2]float64{tenths(result.EloInterval[0]), tenths(result.EloInterval[1])},
		ByOpponent:  []VsOpponent{}, Forfeits: r.ForfeitGroups(result, lineUp),
		GoalDifference: hundredths(result.GoalDifference),
		WorstLosses: List(result.WorstLosses, func(l compare.Played) Loss {
			return Loss{
				r.Contender(lineUp[l.Opponent]), l.Seed, l.Side.String(), Mine[int]{l.For, l.Against}, l.Forfeited,
			}
		}),
	}
	if interval := result.GoalDifferenceInterval; interval != nil {
		out.GoalDifferenceInterval = &[2]float64{hundredths(interval[0]), hundredths(interval[1])}
	}
	if result.IsDrill {
		if out.Drill = (&DrillScoring{A: result.Scoring[compare.A]}); result.Scoring[compare.B].Matches > 0 {
			out.Drill.B = &result.Scoring[compare.B]
		}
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
	SoFar      *SoFar      `json:"soFar,omitempty" jsonschema:"unless it is done"`
	Comparison *Comparison `json:"comparison" jsonschema:"null until it is done"`
}

// SoFar is a comparison's running record. It has no verdict: stopping at the first good one would make that wrong far
// more than one time in twenty, unless the comparison is untilClear.
type SoFar struct {
	Matches     int            `json:"matches"`
	A           compare.Tally  `json:"a"`
	B           compare.Tally  `json:"b"`
	Forfeits    []ForfeitGroup `json:"forfeits"`
	SecondsLeft *int           `json:"secondsLeft,omitempty" jsonschema:"an estimate, once a match has been played"`
}
