// Package apitypes holds the JSON that the API, the MCP tools and the command line's --json speak.
// Users' programs depend on it: a field may be added, and never renamed or dropped.
//
// The jsonschema tags become the descriptions in the OpenAPI document and in the tools' schemas.
package apitypes

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
)

// ShellAgent is the User-Agent of the arena command.
const ShellAgent = "arena-shell"

// Reader is who a reply is for. Its methods make the replies.
type Reader struct {
	Lang locale.Lang
	// BaseURL is the server's address as this reader reaches it, with no final slash.
	BaseURL string
}

// EventsURL is where a match is read as JSON.
func (r Reader) EventsURL(matchID string) string { return r.BaseURL + "/api/matches/" + matchID }

// ReplayURL is where a match is watched.
func (r Reader) ReplayURL(matchID string) string { return r.BaseURL + "/matches/" + matchID }

// ReviewURL is where the owner reviews a draft, and publishes it in a league.
func (r Reader) ReviewURL(hash string, in *game.League) string {
	return r.BaseURL + "/team/review/" + hash + league.Query(in)
}

// List converts each item. Its result is never nil, so that it is [] in JSON.
func List[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Diagnostic is one finding about a bot's source.
type Diagnostic struct {
	Severity string `json:"severity" jsonschema:"error or warning; code with an error cannot play"`
	Code     string `json:"code"`
	Message  string `json:"message"`
	File     string `json:"file,omitempty" jsonschema:"absent for a bot of one file"`
	Line     int    `json:"line" jsonschema:"from 1, in your own source; 0 if it is about no one place"`
	Column   int    `json:"column"`
}

// Diagnostics renders findings.
func (r Reader) Diagnostics(found []script.Diagnostic) []Diagnostic {
	return List(found, func(d script.Diagnostic) Diagnostic {
		return Diagnostic{string(d.Severity), d.Code, d.Message.In(r.Lang), d.File, d.Line, d.Column}
	})
}

// Check is the verdict on a bot's source.
type Check struct {
	OK          bool         `json:"ok"`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// Check renders a verdict.
func (r Reader) Check(found []script.Diagnostic) Check {
	return Check{OK: !script.HasError(found), Diagnostics: r.Diagnostics(found)}
}

// Failure is the body of every error.
type Failure struct {
	Error Problem `json:"error"`
}

// Problem says what went wrong and what to do.
type Problem struct {
	Code         string       `json:"code" jsonschema:"stable, and in English"`
	Message      string       `json:"message"`
	Hint         string       `json:"hint" jsonschema:"a valid request, the valid values, or what to do"`
	RetryAfterMs int64        `json:"retryAfterMs,omitempty"`
	Diagnostics  []Diagnostic `json:"diagnostics,omitempty"`
}

// Failure renders an error.
func (r Reader) Failure(e *problem.Error) Failure {
	return Failure{Problem{
		Code: string(e.Code), Message: e.Message.In(r.Lang), Hint: e.Hint.In(r.Lang),
		RetryAfterMs: (e.RetryAfter.Microseconds() + 999) / 1000, Diagnostics: r.Diagnostics(e.Diagnostics),
	}}
}
