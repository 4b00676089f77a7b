package queue_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func open(t *testing.T, db *store.DB) *queue.Queue {
	q, err := queue.New(db, storetest.Log(t))
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func enqueue(t *testing.T, db *store.DB, id string, lane queue.Lane, priority int) {
	t.Helper()
	task := queue.Task{ID: id, Kind: queue.SeriesTask, Lane: lane, Priority: priority}
	err := db.Write(t.Context(), func(tx *store.Tx) error { return open(t, db).Enqueue(t.Context(), tx, task) })
	if err != nil {
		t.Fatal(err)
	}
}

func finish(ctx context.Context, db *store.DB, id string) error {
	return db.Write(ctx, func(tx *store.Tx) error { return queue.Finish(ctx, tx, id) })
}

// work runs one worker in each of two lanes, and returns a function that stops them and waits.
func work(t *testing.T, db *store.DB, step queue.Step) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		lanes := map[queue.Lane]int{queue.OfficialLane: 1, queue.SlowLane: 1}
		if err := open(t, db).Work(ctx, lanes, map[queue.TaskKind]queue.Step{queue.SeriesTask: step}); err != nil {
			t.Error(err)
		}
	}()
	stop = func() {
		cancel()
		<-stopped
	}
	t.Cleanup(stop)
	return stop
}

func receive(t *testing.T, from <-chan string, count int) (got []string) {
	t.Helper()
	for range count {
		select {
		case id := <-from:
			got = append(got, id)
		case <-time.After(time.Minute):
			t.Fatalf("the queue stopped after %v", got)
		}
	}
	return got
}

func TestStepsRunByPriorityAndThenInTurnAndOnlyIfCommitted(t *testing.T) {
	t.Parallel()
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		_ = db.Write(t.Context(), func(tx *store.Tx) error {
			return errors.Join(open(t, db).
				Enqueue(t.Context(), tx, queue.Task{
					ID: "never", Kind: queue.SeriesTask, Lane: queue.OfficialLane, Priority: 1,
				}),
				errors.New("undo"))
		})
		enqueue(t, db, "long", queue.OfficialLane, 3)
		enqueue(t, db, "short", queue.OfficialLane, 3)
		enqueue(t, db, "urgent", queue.OfficialLane, 1)
		ran, left := make(chan string, 10), map[string]int{"long": 2}
		work(t, db, func(ctx context.Context, id string) error {
			ran <- id
			if left[id]--; left[id] > 0 {
				enqueue(t, db, id, queue.OfficialLane, 3)
				return nil
			}
			return finish(ctx, db, id)
		})
		if got := receive(t, ran, 4); !slices.Equal(got, []string{"urgent", "long", "short", "long"}) {
			t.Errorf("ran %v", got)
		}
	})
}

func TestASlowLaneHoldsUpNobodyAndIsDrainedOnStopping(t *testing.T) {
	t.Parallel()
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		ran, release := make(chan string, 10), make(chan struct{})
		stop := work(t, db, func(ctx context.Context, id string) error {
			if ran <- id; id == "slow" {
				<-release
			}
			return finish(ctx, db, id)
		})
		enqueue(t, db, "slow", queue.SlowLane, 1)
		receive(t, ran, 1)
		enqueue(t, db, "quick", queue.OfficialLane, 3)
		receive(t, ran, 1)

		time.AfterFunc(200*time.Millisecond, func() { close(release) })
		stop()
		if left, err := db.CountTasks(t.Context()); err != nil || len(left) > 0 {
			t.Errorf("left %v, %v", left, err)
		}
	})
}

func TestOnlyATaskWhoseJobFailedIsGivenANewOne(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, where store.Location) {
		t.Parallel()
		db, raw := storetest.Open(t, where), storetest.Raw(t, where)
		enqueue(t, db, "flaky", queue.OfficialLane, 1)
		enqueue(t, db, "waiting", queue.CompareLane, 1) // nobody works this lane
		ran, failed := make(chan string, 10), false
		work(t, db, func(ctx context.Context, id string) error {
			if ran <- id; !failed {
				failed = true
				return errors.New("the first try fails")
			}
			return finish(ctx, db, id)
		})
		receive(t, ran, 1)
		stopHurrying := store.Repeatedly(100*time.Millisecond, func() {
			_, _ = raw.Exec("UPDATE tasks SET due_at = 0")
		})
		defer stopHurrying()
		receive(t, ran, 1)
		if jobs := storetest.Count(t, raw, "SELECT COUNT(*) FROM river_job WHERE queue = 'compare'"); jobs != 1 {
			t.Errorf("the waiting task has %d jobs", jobs)
		}
	})
}
