package server

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/series"
)

const (
	activePause  = 100 * time.Millisecond
	idlePause    = time.Second
	failurePause = 5 * time.Second
	prunePause   = 10 * time.Minute
	// passShare keeps a pass that has grown slow to about one part in this many of a core.
	passShare = 10
)

func playQueue(ctx context.Context, workers int, s services) error {
	return s.Queue.Work(ctx, queue.Lanes(workers), map[queue.TaskKind]queue.Step{
		queue.SeriesTask: s.gate.Yielding(s.metrics.timed(queue.SeriesTask,
			series.NewWorker(s.DB, s.pool, s.Archive, s.Series, ladder.Rate).Step)),
		queue.CompareTask: s.gate.Yielding(s.metrics.timed(queue.CompareTask, s.lab.StepComparison)),
	})
}

// schedule starts the loops that decide what is played and what is kept.
func schedule(ctx context.Context, running *errgroup.Group, config Config, s services) error {
	scheduler, err := ladder.NewScheduler(ctx, s.DB, s.Series)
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
	loop("tournaments", idlePause, s.Organiser.Pass)
	loop("pruning", prunePause, func(ctx context.Context) (bool, error) {
		return false, s.Archive.Prune(ctx, config.Retention)
	})
	return nil
}

// repeat calls pass until ctx ends: often while it reports that it is active, and otherwise after the idle pause.
func repeat(
	ctx context.Context, log *slog.Logger, idle time.Duration, pass func(context.Context) (active bool, err error),
) {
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
