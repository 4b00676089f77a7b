package queue

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

const (
	// taskLease is how long a step may go without a sign of life before it is given to another worker.
	// River's own rescue would need a fixed limit on a step's wall time, which depends on load.
	taskLease = 12 * time.Second
	// stepTimeout is far beyond any match, and only lets River clear away the jobs of dead processes.
	stepTimeout = 30 * time.Minute
	// drainTime is how long running steps get to finish when the process stops.
	drainTime = 8 * time.Second
)

// Step does the next step of the task with this id.
type Step func(ctx context.Context, id string) error

// Work runs queued steps, as many at once in each lane as it says, until ctx ends and they have drained.
func (q *Queue) Work(ctx context.Context, lanes map[Lane]int, steps map[TaskKind]Step) error {
	client, err := river.NewClient(q.db.RiverDriver(), q.workerConfig(lanes, steps))
	if err == nil {
		err = client.Start(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("start the queue: %w", err)
	}
	if err != nil {
		return nil // told to stop before it had started
	}
	stop := store.Repeatedly(taskLease/4, func() {
		if err := q.reviveTasks(ctx); err != nil && ctx.Err() == nil {
			q.log.Error("cannot check on the queue", "error", err)
		}
	})
	defer stop()
	<-client.Stopped()
	return nil
}

func (q *Queue) workerConfig(lanes map[Lane]int, steps map[TaskKind]Step) *river.Config {
	config := &river.Config{
		Logger:                      queueLog(q.log),
		Workers:                     river.NewWorkers(),
		Queues:                      map[string]river.QueueConfig{},
		FetchCooldown:               5 * time.Millisecond, // the default would cap a lane at 10 fetches a second
		JobTimeout:                  stepTimeout,
		SoftStopTimeout:             drainTime,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: time.Hour,
	}
	if q.db.IsSQLite() {
		config.ReindexerIndexNames = []string{} // River's nightly list names indexes that only PostgreSQL has
	}
	for lane, workers := range lanes {
		config.Queues[string(lane)] = river.QueueConfig{MaxWorkers: workers}
	}
	var way rightOfWay
	river.AddWorker(config.Workers, river.WorkFunc(func(ctx context.Context, j *river.Job[job]) error {
		return way.run(ctx, Lane(j.Queue), func() error { return q.runStep(ctx, j, steps[j.Args.TaskKind]) })
	}))
	return config
}

func (q *Queue) runStep(ctx context.Context, j *river.Job[job], step Step) error {
	stop := store.Repeatedly(taskLease/4, func() {
		// If this fails the step may be played twice, and is still recorded once.
		_ = q.db.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.PostponeTask(ctx, j.Args.ID, j.ID, store.Now()+taskLease.Milliseconds())
			return err
		})
	})
	defer stop()
	err := step(ctx, j.Args.ID)
	if err != nil && ctx.Err() == nil {
		q.log.Error("a queued step failed and will be tried again",
			"kind", j.Args.TaskKind, "id", j.Args.ID, "error", err)
	}
	return err
}

// reviveTasks gives a new job to every task whose job has failed, or has died with its process.
func (q *Queue) reviveTasks(ctx context.Context) error {
	due, err := q.db.DueTasks(ctx, store.Now())
	if err != nil || len(due) == 0 {
		return err
	}
	return q.db.Write(ctx, func(tx *store.Tx) error {
		for _, task := range due {
			if err := q.revive(ctx, tx, task); err != nil {
				return err
			}
		}
		return nil
	})
}

func (q *Queue) revive(ctx context.Context, tx *store.Tx, task query.Task) error {
	// This also locks the row, and finds nothing if the task has moved on.
	if found, err := tx.PostponeTask(ctx, task.ID, task.JobID, store.Now()+taskLease.Milliseconds()); err != nil ||
		found == 0 {
		return err
	}
	current, err := q.jobs.JobGetTx(ctx, tx.SQL, task.JobID)
	if err != nil && !errors.Is(err, rivertype.ErrNotFound) {
		return err
	}
	if err == nil {
		waiting := current.State == rivertype.JobStateAvailable || current.State == rivertype.JobStateScheduled
		justStarted := current.State == rivertype.JobStateRunning && time.Since(*current.AttemptedAt) < taskLease/2
		if waiting || justStarted {
			return nil
		}
		if current.State == rivertype.JobStateRunning {
			q.log.Warn("a process has died or frozen in the middle of a step, which is queued again",
				"kind", task.Kind, "id", task.ID, "process", current.AttemptedBy)
		}
	}
	return q.Enqueue(ctx, tx, Task{
		ID: task.ID, Kind: TaskKind(task.Kind), Lane: Lane(task.Lane), Priority: int(task.Priority),
	})
}
