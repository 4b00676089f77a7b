package queue

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/football-code-arena/arena/internal/store"
)

// Patience is how long a step may be queued before that counts as waiting. It is more than a poll of the queue takes.
const Patience = 2 * time.Second

// Wait is where a task stands while no worker has taken it.
type Wait struct {
	Lane Lane
	// Ahead counts the tasks that come before it, running ones included.
	Ahead int
	// Unattended is set if no process is working the lane.
	Unattended bool
}

// Waiting returns nil for a task that is running, has finished, or has been queued for less than Patience.
func (q *Queue) Waiting(ctx context.Context, id string) (*Wait, error) {
	task, err := q.db.Task(ctx, id)
	if store.IsMissing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	wait := &Wait{Lane: Lane(task.Lane), Unattended: time.Since(store.Time(task.DueAt)) > taskLease/2}
	if wait.Unattended {
		return wait, nil // any working process would have renewed its lease
	}
	step, err := q.jobs.JobGet(ctx, task.JobID)
	if errors.Is(err, rivertype.ErrNotFound) {
		return nil, nil
	}
	if err != nil || step.State != rivertype.JobStateAvailable || time.Since(step.ScheduledAt) < Patience {
		return nil, err
	}
	ahead, err := q.db.CountTasksAhead(ctx, task.Lane, task.Priority, task.JobID)
	if err != nil {
		return nil, err
	}
	attended, err := q.isBeingWorked(ctx, task.Lane)
	wait.Ahead, wait.Unattended = int(ahead), !attended
	return wait, err
}

// isBeingWorked reports whether a step of the lane is running, or has just ended.
func (q *Queue) isBeingWorked(ctx context.Context, lane string) (bool, error) {
	one := river.NewJobListParams().Queues(lane).First(1)
	running, err := q.jobs.JobList(ctx, one.States(rivertype.JobStateRunning))
	if err != nil || len(running.Jobs) > 0 {
		return true, err
	}
	last, err := q.jobs.JobList(ctx,
		one.States(rivertype.JobStateCompleted).OrderBy(river.JobListOrderByFinalizedAt, river.SortOrderDesc))
	return err == nil && len(last.Jobs) > 0 && time.Since(*last.Jobs[0].FinalizedAt) < Patience, err
}

// Unattended reports whether there is a task that any working process would have seen to by now.
func (q *Queue) Unattended(ctx context.Context) (bool, error) {
	overdue, err := q.db.DueTasks(ctx, store.Now()-(taskLease/2).Milliseconds())
	return len(overdue) > 0, err
}
