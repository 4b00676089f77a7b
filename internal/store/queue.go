package store

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"github.com/football-code-arena/arena/internal/store/query"
)

// Lane is a queue with workers of its own. A match cannot be interrupted, so slow work is kept from quick work by
// running beside it, and the system shares the cores between the lanes.
type Lane string

// The lanes.
const (
	OfficialLane Lane = "official"
	SlowLane     Lane = "slow" // official matches of teams that have lately used more than their share
	CompareLane  Lane = "compare"
)

// TaskKind says which table a task's id belongs to.
type TaskKind string

// The kinds of task.
const (
	SeriesTask  TaskKind = "series"
	CompareTask TaskKind = "compare"
)

// Task is long work that is done a step at a time. Each step is one job, and ends with a transaction that records
// its result and calls Enqueue or Finish. A step can run twice, so that transaction must tell if it already has.
type Task struct {
	ID       string
	Kind     TaskKind
	Lane     Lane
	Priority int // 1, the most urgent, to 4
	Delay    time.Duration
}

// job is a step as River stores it.
type job struct {
	TaskKind TaskKind `json:"kind"`
	ID       string   `json:"id"`
}

func (job) Kind() string { return "step" }

// Enqueue puts the task's next step at the back of its lane.
func (tx *Tx) Enqueue(ctx context.Context, task Task) error {
	// River need not retry, since reviveTasks gives a task a new job whenever its last one has failed.
	options := river.InsertOpts{Queue: string(task.Lane), Priority: task.Priority, MaxAttempts: 1}
	if task.Delay > 0 {
		options.ScheduledAt = time.Now().Add(task.Delay)
	}
	inserted, err := tx.jobs.InsertTx(ctx, tx.tx, job{task.Kind, task.ID}, &options)
	if err != nil {
		return fmt.Errorf("enqueue %s: %w", task.Kind, err)
	}
	return tx.SaveTask(ctx, query.SaveTaskParams{
		ID: task.ID, Kind: string(task.Kind), Lane: string(task.Lane), Priority: int64(task.Priority),
		JobID: inserted.Job.ID, DueAt: Now() + (task.Delay + taskLease).Milliseconds(),
	})
}

// Finish records that a task has no more steps.
func (tx *Tx) Finish(ctx context.Context, id string) error { return tx.DeleteTask(ctx, id) }

// queueLog passes on River's warnings and errors, and drops its chatter.
func queueLog(log *slog.Logger) *slog.Logger { return slog.New(warningsOnly{log.Handler()}) }

type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
