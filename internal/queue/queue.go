// Package queue runs long work a step at a time, on any process that shares the database.
package queue

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Lane is a queue with workers of its own. A match cannot be interrupted, so slow work is kept from quick work by
// running beside it, and the system shares the cores between the lanes.
type Lane string

// The lanes.
const (
	OfficialLane       Lane = "official" // boss challenges and ladder pairs
	SlowLane           Lane = "slow"     // those of teams that have lately used more than their share
	TournamentLane     Lane = "tournament"
	SlowTournamentLane Lane = "slow_tournament"
	CompareLane        Lane = "compare"
)

// Lanes returns every lane with its workers, in a process that has so many for each main one. The lanes that nobody
// is waiting on have fewer, so that they get less of the cores.
func Lanes(workers int) map[Lane]int {
	half := max(1, workers/2)
	return map[Lane]int{
		OfficialLane: workers, TournamentLane: workers, SlowLane: half, SlowTournamentLane: half,
		CompareLane: max(1, workers/4),
	}
}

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

// Queue lives in the database, so a task is queued in the same transaction as whatever calls for it.
type Queue struct {
	db   *store.DB
	jobs *river.Client[*sql.Tx]
	log  *slog.Logger
}

// New opens a database's queue.
func New(db *store.DB, log *slog.Logger) (*Queue, error) {
	// An inserting client announces a lane's jobs once in each cooldown, and a job that it
	// passes over waits for a poll.
	jobs, err := river.NewClient(db.RiverDriver(),
		&river.Config{Logger: queueLog(log), FetchCooldown: river.FetchCooldownMin})
	if err != nil {
		return nil, fmt.Errorf("open the queue: %w", err)
	}
	return &Queue{db: db, jobs: jobs, log: log}, nil
}

// job is a step as River stores it.
type job struct {
	TaskKind TaskKind `json:"kind"`
	ID       string   `json:"id"`
}

func (job) Kind() string { return "step" }

// Enqueue puts the task's next step at the back of its lane.
func (q *Queue) Enqueue(ctx context.Context, tx *store.Tx, task Task) error {
	// River need not retry, since reviveTasks gives a task a new job whenever its last one has failed.
	options := river.InsertOpts{Queue: string(task.Lane), Priority: task.Priority, MaxAttempts: 1}
	if task.Delay > 0 {
		options.ScheduledAt = time.Now().Add(task.Delay)
	}
	inserted, err := q.jobs.InsertTx(ctx, tx.SQL, job{task.Kind, task.ID}, &options)
	if err != nil {
		return fmt.Errorf("enqueue %s: %w", task.Kind, err)
	}
	return tx.SaveTask(ctx, query.SaveTaskParams{
		ID: task.ID, Kind: string(task.Kind), Lane: string(task.Lane), Priority: int64(task.Priority),
		JobID: inserted.Job.ID, DueAt: store.Now() + (task.Delay + taskLease).Milliseconds(),
	})
}

// Finish records that a task has no more steps.
func Finish(ctx context.Context, tx *store.Tx, id string) error { return tx.DeleteTask(ctx, id) }

// queueLog passes on River's warnings and errors, and drops its chatter.
func queueLog(log *slog.Logger) *slog.Logger { return slog.New(warningsOnly{log.Handler()}) }

type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
