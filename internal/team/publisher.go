package team

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Publisher decides what plays for a team in official matches. Only the owner's pages hold one.
//
// It queues nothing: the ladder's scheduler sees a new active version for itself, so a publish that was committed
// cannot miss its matches.
type Publisher struct {
	teams     *Directory
	drafts    *Drafts
	publishes *quota.Throttle
}

// NewPublisher publishes these drafts.
func NewPublisher(teams *Directory, drafts *Drafts) *Publisher {
	return &Publisher{teams: teams, drafts: drafts, publishes: quota.NewThrottle(100, 10*time.Second)}
}

// Publish makes the team's draft with exactly this hash its new active version in a league.
// If that code is live there already, it changes nothing and returns the live version.
func (p *Publisher) Publish(ctx context.Context, teamID, hash string, league *game.League) (Version, error) {
	draft, err := p.drafts.Playable(ctx, teamID, hash)
	if err != nil {
		return Version{}, err
	}
	var row query.Version
	err = p.teams.db.Write(ctx, func(tx *store.Tx) error {
		locked, err := tx.LockTeam(ctx, teamID)
		if err != nil {
			return err
		}
		team, err := load(ctx, tx.Queries, locked)
		if err != nil {
			return err
		}
		if live := team.In(league).ActiveVersion; live > 0 {
			if row, err = tx.Version(ctx, teamID, int64(live)); err != nil || row.Hash == draft.Hash {
				return err
			}
		}
		if err := checkNotFrozen(ctx, tx); err != nil {
			return err
		}
		if wait := p.publishes.Take(teamID); wait > 0 {
			return problem.Wait(problem.RateLimited, "team.too_many_publishes", wait)
		}
		if row, err = AddVersion(ctx, tx, teamID, league, draft, rating.Newcomer); err != nil {
			return err
		}
		return tx.SetActiveVersion(ctx, teamID, league.Name, row.Number)
	})
	return versionFromRow(row), err
}

// RollBack makes an earlier version the active one of its league again, with the rating that it earned.
func (p *Publisher) RollBack(ctx context.Context, teamID string, number int) (Version, error) {
	version, err := p.teams.Version(ctx, teamID, number)
	if err != nil {
		return Version{}, err
	}
	return version, p.teams.db.Write(ctx, func(tx *store.Tx) error {
		if err := checkNotFrozen(ctx, tx); err != nil {
			return err
		}
		return tx.SetActiveVersion(ctx, teamID, version.League.Name, int64(number))
	})
}

func checkNotFrozen(ctx context.Context, tx *store.Tx) error {
	current, err := settings.Stored(ctx, tx.Queries)
	if current.Frozen() {
		return problem.New(problem.Forbidden, "host.frozen")
	}
	return err
}

// Review returns a draft that the owner is looking at, and keeps it however many are saved meanwhile.
func (p *Publisher) Review(ctx context.Context, teamID, hash string) (Draft, error) {
	hash, err := p.drafts.wholeHash(ctx, teamID, hash)
	if err == nil {
		err = p.teams.db.Write(ctx, func(tx *store.Tx) error { return tx.MarkReviewed(ctx, teamID, hash, store.Now()) })
	}
	if err != nil {
		return Draft{}, err
	}
	return p.drafts.Get(ctx, teamID, hash)
}
