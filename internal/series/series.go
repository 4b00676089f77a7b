// Package series plays and records official matches.
//
// A series is whole pairs between two versions: a ladder pair, a boss challenge or a tournament tie. It plays one
// match, or one quick pair, and then goes to the back of the queue, so a series never holds more than one worker.
package series

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Priority orders the series in a lane.
type Priority int

// The priorities, most urgent first.
const (
	Urgent  Priority = 1 + iota // a tie, or the first match of an Awaited challenge
	Awaited                     // an owner is waiting for a challenge or a first rank
	Routine
)

// Plan describes a series. A and B are version ids; in a challenge, B is the boss.
type Plan struct {
	Kind   archive.Kind
	League *game.League
	// Sponsor is the team that it is played for, which has one unfinished series in a league at most. A tie has none.
	Sponsor  string
	A, B     int64
	Pairs    int
	Priority Priority
}

// Starter puts series in the queue.
type Starter struct {
	queue *queue.Queue
}

// NewStarter uses this queue.
func NewStarter(q *queue.Queue) *Starter { return &Starter{queue: q} }

// Start queues a series and returns its id. It returns "" if the sponsor already has one, or if it is a challenge
// that has been made before.
func (s *Starter) Start(ctx context.Context, tx *store.Tx, plan Plan) (string, error) {
	id := store.NewID()
	inserted, err := tx.InsertSeries(ctx, query.InsertSeriesParams{
		ID: id, Kind: string(plan.Kind), League: plan.League.Name, Sponsor: plan.Sponsor, A: plan.A, B: plan.B,
		Secret:   rand.Text(),
		Priority: int64(plan.Priority), Pairs: int64(plan.Pairs), CreatedAt: store.Now(),
	})
	if err != nil || inserted == 0 {
		return "", err
	}
	return id, s.enqueue(ctx, tx, query.Series{
		ID: id, Kind: string(plan.Kind), A: plan.A, B: plan.B, Priority: int64(plan.Priority),
	})
}

// AddPair makes a series play one more pair, if it has finished after exactly this many matches.
func (s *Starter) AddPair(ctx context.Context, tx *store.Tx, id string, played int) error {
	row, err := tx.ExtendSeries(ctx, id, int64(played))
	if store.IsMissing(err) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.enqueue(ctx, tx, row)
}

// Stop ends a series where it stands. A match that is being played is not recorded.
func Stop(ctx context.Context, tx *store.Tx, id string) error {
	if err := tx.StopSeries(ctx, id, store.Now()); err != nil {
		return err
	}
	return queue.Finish(ctx, tx, id)
}

// Won reports whether A has more than half of the series' points.
func Won(row query.Series) bool { return row.AHalfPoints > 2*row.Pairs }

// enqueue queues the next match. It goes in a slow lane while either team is slow. Tournaments have lanes of their
// own, since one can keep every worker busy for hours.
func (s *Starter) enqueue(ctx context.Context, tx *store.Tx, row query.Series) error {
	debts, err := tx.QuotasOfVersions(ctx, row.A, row.B)
	if err != nil {
		return err
	}
	lane, slowLane := queue.OfficialLane, queue.SlowLane
	if row.Kind == string(archive.Tournament) {
		lane, slowLane = queue.TournamentLane, queue.SlowTournamentLane
	}
	if slices.ContainsFunc(debts, quota.IsHeavy) {
		lane = slowLane
	}
	if row.Kind == string(archive.Boss) && row.Played == 0 && Priority(row.Priority) == Awaited {
		row.Priority = int64(Urgent) // whoever has just published sees a result before anyone sees a second
	}
	return s.queue.Enqueue(ctx, tx, queue.Task{
		ID: row.ID, Kind: queue.SeriesTask, Lane: lane, Priority: int(row.Priority),
	})
}

// next returns the seed of the series' next match, and the side that A plays. The two matches of a pair share a
// seed of 128 bits, which tells nothing of the other pairs'.
func next(row query.Series) (seed string, sideOfA game.Side) {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s:%d", row.Secret, row.Played/2))
	return hex.EncodeToString(sum[:16]), game.Side(row.Played % 2)
}
