// Package host is what the people who run an arena can do. The host's pages and `arena admin` both call it, so the
// two cannot differ, and everything that either does is in one log.
//
// An action is a method of Operator that takes an Actor. It runs inside once, and makes the change Actor.logs in the
// same transaction as its own, as Rename does. Its text is a message in the table host.did.
package host

import (
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

// Config is what an Operator is built on.
type Config struct {
	DB *store.DB
	// Results are unsealed.
	Results   *tournament.Results
	Teams     *team.Accounts
	Organiser *tournament.Organiser
	Settings  *settings.Source
}

// Operator does the host's jobs.
type Operator struct {
	Log
	results   *tournament.Results
	teams     *team.Accounts
	organiser *tournament.Organiser
	settings  *settings.Source
}

// NewOperator makes an operator.
func NewOperator(c Config) *Operator {
	return &Operator{Log: Log{c.DB}, results: c.Results, teams: c.Teams, organiser: c.Organiser, settings: c.Settings}
}
