// Package lab is where a team tries its code: simulations, comparisons, and a close look at any tick.
// Nothing here counts toward a rating.
package lab

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// MaxSeed is the longest seed, in bytes.
const MaxSeed = 128

// Config is what a Lab is built on.
type Config struct {
	DB       *store.DB
	Pool     *sandbox.Pool
	Gate     *quota.Gate
	Queue    *queue.Queue
	Teams    *team.Directory
	Drafts   *team.Drafts
	Archive  *archive.Archive
	Settings *settings.Source
}

// Lab runs teams' trials.
type Lab struct {
	settings *settings.Source
	db       *store.DB
	pool     *sandbox.Pool
	gate     *quota.Gate
	queue    *queue.Queue
	teams    *team.Directory
	drafts   *team.Drafts
	archive  *archive.Archive
	replays  *quota.Throttle
	closing  chan struct{}
}

// New makes a lab.
func New(c Config) *Lab {
	return &Lab{
		db: c.DB, pool: c.Pool, gate: c.Gate, queue: c.Queue, teams: c.Teams, drafts: c.Drafts, archive: c.Archive,
		settings: c.Settings, replays: quota.NewThrottle(20, time.Second), closing: make(chan struct{}),
	}
}

// play plays a match in a team's turn.
func (l *Lab) play(
	ctx context.Context, turn *quota.Turn, sides [2]archive.Bot, spec match.Spec,
) (report *match.Report, err error) {
	err = turn.OnCore(ctx, func(ctx context.Context) (time.Duration, error) {
		if report, err = l.pool.Play(ctx, archive.Tenant(sides[0], sides[1]), spec); err != nil {
			return 0, err
		}
		return quota.CPUOf(report), nil
	})
	return report, err
}

// commit stores what a turn produced with the code that was tried, and spends the turn, even if the client has gone.
func (l *Lab) commit(
	ctx context.Context, turn *quota.Turn, mine candidate, save func(context.Context, *store.Tx) error,
) error {
	ctx = context.WithoutCancel(ctx)
	return l.db.Write(ctx, func(tx *store.Tx) error {
		if err := mine.keep(ctx, tx); err != nil {
			return err
		}
		if err := save(ctx, tx); err != nil {
			return err
		}
		return turn.Spend(ctx, tx)
	})
}

// candidate is the code that a team is trying.
type candidate struct {
	archive.Bot
	code string
}

// candidate is the code given, or else the current draft.
func (l *Lab) candidate(ctx context.Context, me team.Team, code *string) (candidate, error) {
	if code == nil {
		draft, err := l.drafts.Get(ctx, me.ID, me.DraftHash)
		if err != nil {
			return candidate{}, err
		}
		code = &draft.Code
	}
	return candidate{archive.Bot{Owner: me.ID, Name: me.Name, Hash: script.Hash(*code)}, *code}, team.CheckSize(*code)
}

// keep stores the code, though not as a draft, so that its matches can be played again.
func (c candidate) keep(ctx context.Context, tx *store.Tx) error {
	return tx.SaveSource(ctx, query.SaveSourceParams{
		Owner: c.Owner, Hash: c.Hash, UsedAt: store.Now(), Code: []byte(c.code),
	})
}

// ChooseSeed checks the seed given, or makes one up.
func ChooseSeed(given *string) (string, error) {
	switch {
	case given == nil:
		return store.NewID()[:10], nil
	case len(*given) > MaxSeed || !store.IsText(*given):
		return "", problem.New(problem.BadRequest, "lab.bad_seed", "limit", MaxSeed)
	default:
		return *given, nil
	}
}
