// Package tournament runs tournaments. Package bracket has their rules; this one stores them and queues their ties.
package tournament

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/series"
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
	Format   bracket.Format
	Status   Status
	Pairs    int // in each tie
	// Round is the one being played, or the last that was, of Rounds. Both may be 0 before the start.
	Round, Rounds int
	StartsAt      time.Time
}

func summaryFromRow(row query.Tournament) Summary {
	return Summary{
		ID: row.ID, Name: row.Name, Format: bracket.Format(row.Format), Status: Status(row.Status),
		Pairs: int(row.Pairs), Round: int(row.Round), Rounds: int(row.Rounds), StartsAt: store.Time(row.StartsAt),
	}
}

// Results reads tournaments. It is all that the public routes are given.
type Results struct {
	db   *store.DB
	past pastRounds
}

// Open reads the tournaments of a database.
func Open(db *store.DB) *Results { return &Results{db: db} }

// List returns every tournament, latest first.
func (c *Results) List(ctx context.Context) ([]Summary, error) {
	rows, err := c.db.Tournaments(ctx)
	summaries := make([]Summary, len(rows))
	for i, row := range rows {
		summaries[i] = summaryFromRow(row)
	}
	return summaries, err
}

// Find returns the tournament with this id or name. A cancelled one gives up its name to any other.
func (c *Results) Find(ctx context.Context, idOrName string) (Summary, error) {
	all, err := c.List(ctx)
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

// Plan describes a new tournament.
type Plan struct {
	Name   string
	Format bracket.Format
	Pairs  int       // 0 leaves it to the format
	Rounds int       // Swiss only; 0 leaves it to the number of entrants
	At     time.Time // the zero time starts it now
}

// Create stores a tournament and returns its id. One that starts now has its versions frozen on return.
func Create(ctx context.Context, db *store.DB, plan Plan) (string, error) {
	name, err := team.CleanName(plan.Name)
	if err != nil {
		return "", err
	}
	if err := plan.check(); err != nil {
		return "", err
	}
	row := query.InsertTournamentParams{
		ID: store.NewID(), Name: name, Format: string(plan.Format), Pairs: int64(plan.pairs()), Rounds: int64(plan.Rounds),
		StartsAt: max(plan.At.UnixMilli(), store.Now()), CreatedAt: store.Now(),
	}
	return row.ID, db.Write(ctx, func(tx *store.Tx) error {
		if err := claimName(ctx, tx, name); err != nil {
			return err
		}
		if err := tx.InsertTournament(ctx, row); err != nil || !plan.At.IsZero() {
			return err
		}
		t, err := lock(ctx, tx, row.ID)
		if err != nil {
			return err
		}
		return t.advance(ctx, tx)
	})
}

// claimName refuses a name that is in use, and keeps anyone else from taking it before the transaction ends.
func claimName(ctx context.Context, tx *store.Tx, name string) error {
	if err := tx.LockScheduling(ctx); err != nil {
		return err
	}
	all, err := tx.Tournaments(ctx)
	if slices.ContainsFunc(all, func(t query.Tournament) bool { return Status(t.Status) != Cancelled && strings.EqualFold(t.Name, name) }) {
		return problem.New(problem.Conflict, "tournament.name_taken", "name", name)
	}
	return err
}

func (p Plan) check() error {
	switch {
	case !slices.Contains([]bracket.Format{bracket.RoundRobin, bracket.Swiss, bracket.Knockout}, p.Format):
		return problem.New(problem.BadRequest, "tournament.bad_format")
	case p.Pairs < 0 || p.Pairs > MaxPairs:
		return problem.New(problem.BadRequest, "tournament.bad_pairs", "limit", MaxPairs)
	case p.Rounds < 0 || p.Rounds > MaxRounds || p.Rounds > 0 && p.Format != bracket.Swiss:
		return problem.New(problem.BadRequest, "tournament.bad_rounds", "limit", MaxRounds)
	case !p.At.IsZero() && time.Since(p.At) > time.Minute:
		return problem.New(problem.BadRequest, "tournament.in_the_past", "time", p.At.Format(time.RFC3339))
	default:
		return nil
	}
}

// pairs gives a knockout longer ties, because one tie decides everything and there are few of them.
func (p Plan) pairs() int {
	switch {
	case p.Pairs > 0:
		return p.Pairs
	case p.Format == bracket.Knockout:
		return 3
	default:
		return 1
	}
}

// Cancel stops a tournament. The matches that it has played stay.
func Cancel(ctx context.Context, db *store.DB, id string) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		t, err := lock(ctx, tx, id)
		if err != nil {
			return err
		}
		if t.Status == Finished {
			return problem.New(problem.Conflict, "tournament.finished", "name", t.Name)
		}
		for _, tie := range t.Ties(t.Round) {
			if err := series.Stop(ctx, tx, tie.SeriesID); err != nil {
				return err
			}
		}
		t.Status = Cancelled
		return t.save(ctx, tx)
	})
}
