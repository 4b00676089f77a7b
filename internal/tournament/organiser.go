package tournament

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// Organiser creates tournaments, moves them on, and cancels them.
type Organiser struct {
	db      *store.DB
	starter *series.Starter
}

// NewOrganiser queues ties with this starter.
func NewOrganiser(db *store.DB, starter *series.Starter) *Organiser {
	return &Organiser{db: db, starter: starter}
}

// A Sequel gives a change that is made together with one to a tournament, and only if that changes anything.
type Sequel func(changed Summary) store.Change

func (t *Tournament) follow(tx *store.Tx, sequels []Sequel) error {
	for _, sequel := range sequels {
		if err := sequel(t.Summary)(tx); err != nil {
			return err
		}
	}
	return nil
}

// Plan describes a new tournament.
type Plan struct {
	Name   string
	League *game.League // the lowest if nil
	Format bracket.Format
	Pairs  int       // 0 leaves it to the format
	Rounds int       // Swiss only; 0 leaves it to the number of entrants
	At     time.Time // the zero time starts it now
	// Teams has the ids of the teams to enter, if they have published by the start. nil enters every team that has.
	Teams []string
	// Sealed keeps each round from all but the host until it is revealed.
	Sealed bool
}

// Create stores a tournament and returns its id. One that starts now has its versions frozen on return.
func (o *Organiser) Create(ctx context.Context, plan Plan, also ...Sequel) (string, error) {
	name, err := team.CleanName(plan.Name)
	if err != nil {
		return "", err
	}
	if err := plan.check(); err != nil {
		return "", err
	}
	row := query.InsertTournamentParams{
		ID: store.NewID(), Name: name, League: cmp.Or(plan.League, game.Lowest()).Name,
		Format: string(plan.Format), Pairs: int64(plan.pairs()), Rounds: int64(plan.Rounds),
		StartsAt: max(plan.At.UnixMilli(), store.Now()), CreatedAt: store.Now(),
		Sealed: plan.Sealed, ByChoice: plan.Teams != nil,
	}
	return row.ID, o.db.Write(ctx, func(tx *store.Tx) error {
		if err := claimName(ctx, tx, name); err != nil {
			return err
		}
		if err := tx.InsertTournament(ctx, row); err != nil {
			return err
		}
		if err := choose(ctx, tx, row.ID, plan.chosen()); err != nil {
			return err
		}
		t, err := lock(ctx, tx, row.ID)
		if err == nil && plan.At.IsZero() {
			err = o.advance(ctx, tx, t)
		}
		if err != nil {
			return err
		}
		return t.follow(tx, also)
	})
}

// chosen is Teams without repeats.
func (p Plan) chosen() []string { return slices.Compact(slices.Sorted(slices.Values(p.Teams))) }

func choose(ctx context.Context, tx *store.Tx, id string, teamIDs []string) error {
	for _, teamID := range teamIDs {
		found, err := tx.ChooseTeam(ctx, id, teamID)
		if err != nil {
			return err
		}
		if found == 0 {
			return problem.New(problem.BadRequest, "tournament.unknown_team", "id", problem.Excerpt(teamID))
		}
	}
	return nil
}

// claimName refuses a name that is in use, and keeps anyone else from taking it before the transaction ends.
func claimName(ctx context.Context, tx *store.Tx, name string) error {
	if err := tx.LockScheduling(ctx); err != nil {
		return err
	}
	all, err := tx.Tournaments(ctx)
	namesake := func(t query.Tournament) bool {
		return Status(t.Status) != Cancelled && strings.EqualFold(t.Name, name)
	}
	if slices.ContainsFunc(all, namesake) {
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
	case p.Teams != nil && len(p.chosen()) < 2:
		return problem.New(problem.BadRequest, "tournament.too_few_chosen")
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
func (o *Organiser) Cancel(ctx context.Context, id string, also ...Sequel) error {
	return o.db.Write(ctx, func(tx *store.Tx) error {
		t, err := lock(ctx, tx, id)
		if err != nil || t.Status == Cancelled {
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
		if err := t.save(ctx, tx); err != nil {
			return err
		}
		return t.follow(tx, also)
	})
}
