package apitypes

import (
	"bytes"
	"encoding/json"
	"reflect"
)

// None is the request of a route that takes nothing.
type None struct{}

// LeagueRequest asks about one league.
type LeagueRequest struct {
	League string `json:"league,omitempty" jsonschema:"the first by default"`
}

// TeamRequest asks about my team.
type TeamRequest struct {
	League string `json:"league,omitempty" jsonschema:"what next and the draft's reviewUrl are about; next is otherwise about the league last played in"`
}

// ProfileRequest asks about any team.
type ProfileRequest struct {
	ID string `json:"id"`
	LeagueRequest
}

// Seed is a string, which JSON may also give as a number.
type Seed string

// UnmarshalJSON takes a number as the text that it was written with.
func (s *Seed) UnmarshalJSON(data []byte) error {
	if data[0] == '-' || data[0] >= '0' && data[0] <= '9' {
		*s = Seed(data)
		return nil
	}
	if data[0] != '"' {
		return &json.UnmarshalTypeError{Value: "value", Type: reflect.TypeFor[Seed]()}
	}
	return json.Unmarshal(data, (*string)(s))
}

// From is where a drill starts, as JSON that package position reads.
type From json.RawMessage

// MarshalJSON writes it as it is.
func (f From) MarshalJSON() ([]byte, error) { return f, nil }

// UnmarshalJSON takes null as absent.
func (f *From) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*f = bytes.Clone(data)
	}
	return nil
}

// DrillRequest starts a match from a position.
type DrillRequest struct {
	From  From `json:"from,omitempty" jsonschema:"start from a view, or from {matchId, tick} of a match of mine"`
	Ticks *int `json:"ticks,omitempty" jsonschema:"how many to play from there; to the end by default"`
}

// Opponent says whom to play.
type Opponent struct {
	Kind    string `json:"kind" jsonschema:"boss, version, draft or team"`
	Key     string `json:"key,omitempty" jsonschema:"a boss, such as wood-1"`
	Version int    `json:"version,omitempty" jsonschema:"one of my published versions, by number"`
	Hash    string `json:"hash,omitempty" jsonschema:"one of my earlier drafts; 7 digits are enough"`
	TeamID  string `json:"teamId,omitempty" jsonschema:"another team, whose active version in the league plays"`
}

// SaveRequest replaces the draft.
type SaveRequest struct {
	Code     *string `json:"code" jsonschema:"JavaScript or TypeScript that defines decide(view)"`
	Note     string  `json:"note,omitempty" jsonschema:"what changed, for the owner's review"`
	BaseHash string  `json:"baseHash,omitempty" jsonschema:"refuse to save unless this is still the draft's hash"`
	League   string  `json:"league,omitempty" jsonschema:"the one that reviewUrl suggests to the owner"`
}

// SimulateRequest asks for one match.
type SimulateRequest struct {
	Opponent    *Opponent `json:"opponent,omitempty" jsonschema:"needed unless from names a match"`
	League      string    `json:"league,omitempty" jsonschema:"by default the boss's or version's, or else the first"`
	Seed        *Seed     `json:"seed,omitempty" jsonschema:"random if absent"`
	Side        string    `json:"side,omitempty" jsonschema:"home (the default) or away"`
	Profile     bool      `json:"profile,omitempty" jsonschema:"also list the lines and functions that spent most ops"`
	ProfileRows *int      `json:"profileRows,omitempty" jsonschema:"in each list of the profile; 5 by default"`
	Code        *string   `json:"code,omitempty" jsonschema:"plays instead of the draft, and is not saved as it"`
	DrillRequest
}

// CompareRequest asks whether the draft is better than a baseline.
type CompareRequest struct {
	Baseline   *Opponent  `json:"baseline"`
	League     string     `json:"league,omitempty" jsonschema:"by default the bosses' or versions' highest, or else the first"`
	Opponents  []Opponent `json:"opponents,omitempty" jsonschema:"if given, both play these on the same seeds instead of each other"`
	Pairs      *int       `json:"pairs,omitempty" jsonschema:"against each opponent"`
	Seed       *Seed      `json:"seed,omitempty" jsonschema:"random if absent"`
	Code       *string    `json:"code,omitempty" jsonschema:"plays instead of the draft, and is not saved as it"`
	UntilClear bool       `json:"untilClear,omitempty" jsonschema:"stop at the first sure verdict; pairs is then the most"`
	DrillRequest
}

// CompareStatusRequest asks after a comparison.
type CompareStatusRequest struct {
	ID   string `json:"id"`
	Wait int    `json:"wait,omitempty" jsonschema:"seconds to wait for it to finish; 30 at most"`
	Rows bool   `json:"rows,omitempty" jsonschema:"add a row for each match"`
}

// VersionRequest names one of my versions.
type VersionRequest struct {
	Number int `json:"number"`
}

// HashRequest names one of my drafts.
type HashRequest struct {
	Hash string `json:"hash" jsonschema:"7 digits are enough"`
}

// PositionRequest asks for the position after a tick of a match.
type PositionRequest struct {
	ID   string `json:"id"`
	Tick int    `json:"tick"`
	Side string `json:"side,omitempty" jsonschema:"whose view it is: home (the default) or away"`
}

// IDRequest names a match, a team or a tournament.
type IDRequest struct {
	ID string `json:"id"`
}

// MatchesRequest pages through official matches.
type MatchesRequest struct {
	Limit  *int   `json:"limit,omitempty" jsonschema:"20 by default, 100 at most"`
	Before string `json:"before,omitempty" jsonschema:"the id of the last match of the page before"`
	League string `json:"league,omitempty" jsonschema:"all by default"`
}

// TeamMatchesRequest pages through any team's official matches.
type TeamMatchesRequest struct {
	ID string `json:"id"`
	MatchesRequest
}

// RangeRequest names some ticks of a match.
type RangeRequest struct {
	ID   string `json:"id" jsonschema:"the match's id"`
	From *int   `json:"from,omitempty" jsonschema:"the first tick"`
	To   *int   `json:"to,omitempty" jsonschema:"the last tick, inclusive"`
}

// TicksRequest asks what my bot saw and did.
type TicksRequest struct {
	RangeRequest
	Step *int   `json:"step,omitempty" jsonschema:"give only every step-th tick; 50 ticks at most come back"`
	Side string `json:"side,omitempty" jsonschema:"home or away; needed only for the other side of a match against myself"`
}

// LadderRequest pages through the ladder.
type LadderRequest struct {
	LeagueRequest
	Limit  *int `json:"limit,omitempty" jsonschema:"50 by default, 500 at most"`
	Offset int  `json:"offset,omitempty"`
}
