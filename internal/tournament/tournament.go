// Package tournament runs tournaments. Package bracket has their rules; this one stores them and queues their ties.
package tournament

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// The limits on a tournament.
const (
	MaxPairs  = 50
	MaxRounds = 100
	// MaxRoundRobin keeps a round-robin, which grows as the square, under 50,000 ties.
	MaxRoundRobin = 300
)

// Status says how far a tournament has come.
type Status string

// The statuses.
const (
	Scheduled Status = "scheduled"
	Running   Status = "running"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
)

// Summary is a tournament without its results.
type Summary struct {
	ID, Name string
	League   *game.League
	Format   bracket.Format
	Status   Status
	Pairs    int // in each tie
	// Round is the one being played, or the last that was, of Rounds. Both may be 0 before the start.
	Round, Rounds int
	StartsAt      time.Time
	// ByChoice says that the host chose the teams.
	ByChoice bool
	// Sealed is set until the host has revealed the last round. Meanwhile the first Revealed rounds are public.
	Sealed   bool
	Revealed int
}

func summaryFromRow(row query.Tournament) Summary {
	return Summary{
		ID: row.ID, Name: row.Name, League: game.FindLeague(row.League),
		Format: bracket.Format(row.Format), Status: Status(row.Status),
		Pairs: int(row.Pairs), Round: int(row.Round), Rounds: int(row.Rounds), StartsAt: store.Time(row.StartsAt),
		ByChoice: row.ByChoice, Sealed: isSealed(row), Revealed: int(row.Revealed),
	}
}

// Results reads tournaments. It is all that the public routes are given, and it reads a sealed tournament as if play
// had stopped after the last round that was revealed.
type Results struct {
	db       *store.DB
	archive  *archive.Archive
	unsealed bool
	past     pastRounds
}

// NewResults reads the tournaments of a database.
func NewResults(db *store.DB, matches *archive.Archive) *Results {
	return &Results{db: db, archive: matches}
}

// List returns every tournament, latest first.
func (r *Results) List(ctx context.Context) ([]Summary, error) {
	rows, err := r.db.Tournaments(ctx)
	summaries := make([]Summary, len(rows))
	for i, row := range rows {
		summaries[i] = summaryFromRow(r.shown(row))
	}
	return summaries, err
}

// Find returns the tournament with this id or name. A cancelled one gives up its name to any other.
func (r *Results) Find(ctx context.Context, idOrName string) (Summary, error) {
	all, err := r.List(ctx)
	if err != nil {
		return Summary{}, err
	}
	name, _ := team.CleanName(idOrName) // a bad name becomes "", which no tournament has
	all = slices.DeleteFunc(all, func(s Summary) bool { return s.ID != name && !strings.EqualFold(s.Name, name) })
	if len(all) == 0 {
		return Summary{}, unknown(idOrName)
	}
	return all[max(0, slices.IndexFunc(all, func(s Summary) bool { return s.Status != Cancelled }))], nil
}

func unknown(id string) error {
	return problem.New(problem.NotFound, "tournament.unknown", "id", problem.Excerpt(id))
}
