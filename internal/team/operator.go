package team

import (
	"context"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/store"
)

// Find returns the team with this id or name, disabled or not.
func (a *Accounts) Find(ctx context.Context, idOrName string) (Team, error) {
	row, err := a.db.TeamByID(ctx, idOrName)
	if store.IsMissing(err) {
		row, err = a.byName(ctx, idOrName)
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

// Reset gives teams these passwords, and ends their logins. A team whose Key is "" keeps the one that it has.
// It changes nothing unless deliver succeeds.
func (a *Accounts) Reset(ctx context.Context, fresh []Credentials, deliver func() error, also ...store.Change) error {
	accounts, err := hashAll(ctx, fresh)
	if err != nil {
		return err
	}
	if err := deliver(); err != nil {
		return err
	}
	return a.db.Write(ctx, func(tx *store.Tx) (err error) {
		for _, account := range accounts {
			if err = setPassword(ctx, tx, account.ID, account.passwordHash); err == nil && account.Key != "" {
				err = tx.SetKey(ctx, account.ID, secret.Digest(account.Key))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}, also...)
}

// Code returns the code of a team's draft or version, for a host.
func (a *Accounts) Code(ctx context.Context, teamID, hash string) (Draft, error) {
	return (&Drafts{db: a.db}).Get(ctx, teamID, hash) // reading runs no bot, so it needs no sandbox
}

// Rename changes a team's name everywhere, past matches included.
func (a *Accounts) Rename(ctx context.Context, teamID, name string, also ...store.Change) error {
	name, err := a.freeName(ctx, name, teamID)
	if err != nil {
		return err
	}
	return a.db.Write(ctx, func(tx *store.Tx) error { return tx.RenameTeam(ctx, teamID, name, nameKey(name)) }, also...)
}

// SetDisabled locks a team out and takes it off the ladder, or undoes that. Nothing is deleted.
func (a *Accounts) SetDisabled(ctx context.Context, teamID string, disabled bool, also ...store.Change) error {
	return a.db.Write(ctx, func(tx *store.Tx) error { return tx.SetDisabled(ctx, teamID, disabled) }, also...)
}
