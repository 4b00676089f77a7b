package team

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
)

// BatchError says which of the names given to Create is at fault.
type BatchError struct {
	Index int
	// SameAs is the index of an earlier name that this one repeats, or -1.
	SameAs int
	Err    error
}

func (e *BatchError) Error() string { return fmt.Sprintf("name %d: %v", e.Index+1, e.Err) }
func (e *BatchError) Unwrap() error { return e.Err }

// Create makes a team with a random password for each name: all of them, or none.
func (a *Accounts) Create(ctx context.Context, names ...string) ([]Credentials, error) {
	accounts := make([]account, len(names))
	seen := make(map[string]int, len(names))
	for i, given := range names {
		name, err := a.freeName(ctx, given, "")
		if err != nil {
			return nil, &BatchError{Index: i, SameAs: -1, Err: err}
		}
		if earlier, ok := seen[nameKey(name)]; ok {
			return nil, &BatchError{Index: i, SameAs: earlier, Err: nameTaken(name)}
		}
		accounts[i].Name, seen[nameKey(name)] = name, i
	}

	var hashers errgroup.Group
	hashers.SetLimit(cap(hashing))
	for i := range accounts {
		hashers.Go(func() (err error) {
			accounts[i], err = newAccount(ctx, accounts[i].Name, newPassword())
			return err
		})
	}
	if err := hashers.Wait(); err != nil {
		return nil, err
	}

	created := make([]Credentials, len(accounts))
	err := a.db.Write(ctx, func(tx *store.Tx) error {
		for i, account := range accounts {
			if err := account.insert(ctx, tx); err != nil {
				return &BatchError{Index: i, SameAs: -1, Err: err}
			}
			created[i] = account.Credentials
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return created, nil
}

// Find returns the team with this id or name, disabled or not.
func (a *Accounts) Find(ctx context.Context, idOrName string) (Team, error) {
	row, err := a.db.TeamByID(ctx, idOrName)
	if store.IsMissing(err) {
		row, err = a.db.TeamByName(ctx, nameKey(idOrName))
	}
	if store.IsMissing(err) {
		return Team{}, problem.New(problem.NotFound, "team.not_listed", "team", problem.Excerpt(idOrName))
	}
	if err != nil {
		return Team{}, err
	}
	return load(ctx, a.db.Queries, row)
}

// List returns every team, oldest first.
func (a *Accounts) List(ctx context.Context) ([]Team, error) {
	rows, err := a.db.Teams(ctx)
	teams := make([]Team, len(rows))
	for i, row := range rows {
		if teams[i], err = load(ctx, a.db.Queries, row); err != nil {
			return nil, err
		}
	}
	return teams, err
}

// Reset gives a team a new password and a new key, and ends its logins.
func (a *Accounts) Reset(ctx context.Context, team Team) (Credentials, error) {
	fresh, err := newAccount(ctx, team.Name, newPassword())
	if err != nil {
		return Credentials{}, err
	}
	fresh.ID = team.ID
	return fresh.Credentials, a.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.SetKey(ctx, team.ID, digest(fresh.Key)); err != nil {
			return err
		}
		return setPassword(ctx, tx, team.ID, fresh.passwordHash)
	})
}

// Rename changes a team's name everywhere, past matches included.
func (a *Accounts) Rename(ctx context.Context, teamID, name string) error {
	name, err := a.freeName(ctx, name, teamID)
	if err != nil {
		return err
	}
	return a.db.Write(ctx, func(tx *store.Tx) error { return tx.RenameTeam(ctx, teamID, name, nameKey(name)) })
}

// SetDisabled locks a team out and takes it off the ladder, or undoes that. Nothing is deleted.
func (a *Accounts) SetDisabled(ctx context.Context, teamID string, disabled bool) error {
	return a.db.Write(ctx, func(tx *store.Tx) error { return tx.SetDisabled(ctx, teamID, disabled) })
}
