package team

import (
	"context"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Directory tells who is who, and what each team has published. It changes nothing.
type Directory struct {
	db *store.DB
}

// NewDirectory reads a database's teams.
func NewDirectory(db *store.DB) *Directory { return &Directory{db: db} }

// Public returns a team that anyone may look at, which a disabled one is not.
func (d *Directory) Public(ctx context.Context, id string) (Team, error) {
	row, err := d.db.TeamByID(ctx, id)
	if store.IsMissing(err) || row.Disabled {
		return Team{}, problem.New(problem.NotFound, "team.unknown", "team", problem.Excerpt(id))
	}
	if err != nil {
		return Team{}, err
	}
	return load(ctx, d.db.Queries, row)
}

// IsDisabled tells a team that the host has disabled from one that never was.
func (d *Directory) IsDisabled(ctx context.Context, id string) (bool, error) {
	row, err := d.db.TeamByID(ctx, id)
	if store.IsMissing(err) {
		return false, nil
	}
	return row.Disabled, err
}

// Visitor returns the team of a key or else of a login, for the public routes, which refuse nobody.
func (d *Directory) Visitor(ctx context.Context, key, login string) (visitor Team, err error) {
	if key != "" {
		visitor, err = d.ByKey(ctx, key)
	} else if login != "" {
		visitor, err = d.ByLogin(ctx, login)
	}
	if problem.Has(err, problem.Unauthorized) {
		return Team{}, nil
	}
	return visitor, err
}

// ByKey returns the team that an agent's key belongs to.
func (d *Directory) ByKey(ctx context.Context, key string) (Team, error) {
	row, err := d.db.TeamByKey(ctx, secret.Digest(key))
	return d.admitted(ctx, row, err, "team.wrong_key")
}

// ByLogin returns the team that an owner's login token belongs to.
func (d *Directory) ByLogin(ctx context.Context, token string) (Team, error) {
	row, err := d.db.TeamByLogin(ctx, secret.Digest(token), store.Now())
	return d.admitted(ctx, row, err, "team.not_logged_in")
}

func (d *Directory) admitted(ctx context.Context, row query.Team, err error, whenMissing string) (Team, error) {
	switch {
	case store.IsMissing(err):
		return Team{}, problem.New(problem.Unauthorized, whenMissing)
	case err != nil:
		return Team{}, err
	case row.Disabled:
		return Team{}, problem.New(problem.Unauthorized, "team.disabled")
	default:
		return load(ctx, d.db.Queries, row)
	}
}
