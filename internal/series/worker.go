package series

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// maxFailures is how often the sandbox may fail on a series before it is given up, so that its teams can play others.
// A tournament tie is never given up: no result can stand in for it.
const maxFailures = 5

// quickMatch is the CPU time below which a pair's second match follows its first at once. It then reuses the first
// one's process, whose start costs as much as a light bot's whole match.
const quickMatch = 250 * time.Millisecond

// FreeTournamentCPU is what a bot may use in a tournament match without being charged. The host sets that pace, and
// if every match counted, a long tournament would make all of its entrants slow.
const FreeTournamentCPU = time.Second

// Rate is what follows from a boss or ladder match. It runs in the transaction that records the match, and gets the
// series with that match counted.
type Rate func(ctx context.Context, tx *store.Tx, row query.Series, played *archive.Record, sideOfA game.Side) error

// Worker plays the matches of series.
type Worker struct {
	db      *store.DB
	pool    *sandbox.Pool
	archive *archive.Archive
	starter *Starter
	rate    Rate
}

// NewWorker plays in this pool.
func NewWorker(db *store.DB, pool *sandbox.Pool, matches *archive.Archive, starter *Starter, rate Rate) *Worker {
	return &Worker{db: db, pool: pool, archive: matches, starter: starter, rate: rate}
}

// Step plays and records a series' next match, or its next pair if that is quick. It is a queue.Step.
func (w *Worker) Step(ctx context.Context, id string) (err error) {
	for again := true; again && err == nil; {
		again, err = w.playNext(ctx, id)
	}
	return err
}

func (w *Worker) playNext(ctx context.Context, id string) (again bool, err error) {
	row, err := w.db.Series(ctx, id)
	if err != nil || row.FinishedAt != 0 {
		return false, err
	}
	seed, sideOfA := next(row)
	var sides [2]archive.Bot
	for side, versionID := range map[game.Side]int64{sideOfA: row.A, sideOfA.Other(): row.B} {
		version, err := w.db.VersionByID(ctx, versionID)
		if err != nil {
			return false, err
		}
		sides[side] = archive.Bot{Owner: version.Owner, Version: int(version.Number), Hash: version.Hash}
	}
	spec, err := w.archive.Spec(ctx, game.FindLeague(row.League), seed, sides)
	if err != nil {
		return false, err
	}
	report, err := w.pool.Play(ctx, archive.Tenant(sides[0], sides[1]), spec)
	if err != nil {
		return false, errors.Join(err, w.countFailure(ctx, row))
	}

	played := archive.NewRecord(archive.Kind(row.Kind), spec, sides, report)
	played.SeriesID, played.Turn = row.ID, int(row.Played)
	packed, err := played.Pack()
	if err != nil {
		return false, err
	}
	err = w.db.Write(ctx, func(tx *store.Tx) (err error) {
		again, err = w.record(ctx, tx, row, played, packed, quota.CPUOf(report) < quickMatch)
		return err
	})
	return again, err
}

func (w *Worker) countFailure(ctx context.Context, row query.Series) error {
	if ctx.Err() != nil || row.Kind == string(archive.Tournament) {
		return nil
	}
	return w.db.Write(ctx, func(tx *store.Tx) error {
		if failures, err := tx.CountSeriesFailure(ctx, row.ID); err != nil || failures < maxFailures {
			return err
		}
		return Stop(ctx, tx, row.ID)
	})
}

// record stores a match with all that follows from it, unless another worker has recorded that turn already.
// After the first match of a quick pair it queues nothing, and has the caller play again.
func (w *Worker) record(
	ctx context.Context, tx *store.Tx, before query.Series, played *archive.Record, packed *archive.Packed, quick bool,
) (again bool, _ error) {
	_, sideOfA := next(before)
	row, err := tx.AdvanceSeries(ctx, query.AdvanceSeriesParams{
		ID: before.ID, Played: before.Played, Now: store.Now(),
		AHalfPoints: int64(2 * game.Points(played.Winner, sideOfA)),
		AGoals:      int64(played.Score.Of(sideOfA)), BGoals: int64(played.Score.Of(sideOfA.Other())),
	})
	if store.IsMissing(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if err := packed.Save(ctx, tx); err != nil {
		return false, err
	}

	if played.Kind != archive.Tournament {
		if err := w.rate(ctx, tx, row, played, sideOfA); err != nil {
			return false, err
		}
	}
	if err := charge(ctx, tx, row.Sponsor, played); err != nil {
		return false, err
	}
	switch {
	case row.FinishedAt != 0:
		return false, queue.Finish(ctx, tx, row.ID)
	case quick && row.Played%2 == 1:
		return true, nil
	default:
		return false, w.starter.enqueue(ctx, tx, row)
	}
}

// charge bills each team for its own bot, and the sponsor for a boss.
func charge(ctx context.Context, tx *store.Tx, sponsor string, played *archive.Record) error {
	bills := map[string]time.Duration{}
	for side, bot := range played.Bots {
		if cpu := played.Replay.Bots[side].CPU; played.Kind != archive.Tournament || cpu > FreeTournamentCPU {
			bills[cmp.Or(bot.TeamID(), sponsor)] += cpu
		}
	}
	for _, teamID := range slices.Sorted(maps.Keys(bills)) { // in order, or two workers could deadlock
		if err := quota.ChargeMatch(ctx, tx, teamID, bills[teamID]); err != nil {
			return err
		}
	}
	return nil
}
