package server

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/tournament"
)

const (
	activePause  = 100 * time.Millisecond
	idlePause    = time.Second
	failurePause = 5 * time.Second
	prunePause   = 10 * time.Minute
	// passShare keeps a pass that has grown slow to about one part in this many of a core.
	passShare = 10
)

// playQueue gives the lanes that nobody is waiting on fewer workers, so that they get less of the cores.
func playQueue(ctx context.Context, workers int, p parts) error {
	lanes := map[store.Lane]int{
		store.OfficialLane: workers,
		store.SlowLane:     max(1, workers/2),
		store.CompareLane:  max(1, workers/4),
	}
	return p.db.Work(ctx, lanes, map[store.TaskKind]store.Step{
		store.SeriesTask:  p.gate.Yielding(p.metrics.timed(store.SeriesTask, series.NewWorker(p.db, p.pool).Step)),
		store.CompareTask: p.gate.Yielding(p.metrics.timed(store.CompareTask, lab.NewComparer(p.db, p.pool).Step)),
	})
}

// schedule starts the loops that decide what is played and what is kept.
func schedule(ctx context.Context, running *errgroup.Group, config Config, db *store.DB) error {
	scheduler, err := ladder.NewScheduler(ctx, db)
	if err != nil {
		return fmt.Errorf("start the ladder: %w", err)
	}
	loop := func(name string, idle time.Duration, pass func(context.Context) (bool, error)) {
		running.Go(func() error {
			repeat(ctx, config.Log.With("loop", name), idle, pass)
			return nil
		})
	}
	loop("ladder", idlePause, scheduler.Pass)
	loop("tournaments", idlePause, func(ctx context.Context) (bool, error) { return tournament.Pass(ctx, db) })
	loop("pruning", prunePause, func(ctx context.Context) (bool, error) { return false, archive.Open(db).Prune(ctx, config.Retention) })
	return nil
}

// repeat calls pass until ctx ends: often while it reports that it is active, and otherwise after the idle pause.
func repeat(ctx context.Context, log *slog.Logger, idle time.Duration, pass func(context.Context) (active bool, err error)) {
	for ctx.Err() == nil {
		began := time.Now()
		active, err := pass(ctx)
		pause := idle
		switch {
		case err != nil && ctx.Err() == nil:
			log.Error("background work failed, and will be tried again", "error", err)
			pause = failurePause
		case active:
			pause = min(idle, max(activePause, passShare*time.Since(began)))
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}
