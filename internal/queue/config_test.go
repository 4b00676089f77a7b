package queue

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

// midnights comes round every 20 ms, and says so.
type midnights chan struct{}

func (m midnights) Next(now time.Time) time.Time {
	select {
	case m <- struct{}{}:
	default:
	}
	return now.Add(20 * time.Millisecond)
}

func TestMidnightPassesWithoutAWarningOnSQLite(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	q, err := New(storetest.Open(t, storetest.SQLite(t)), slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	config, nights := q.workerConfig(Lanes(1), nil), make(midnights, 3)
	config.ReindexerSchedule = nights
	client, err := river.NewClient(q.db.RiverDriver(), config)
	if err == nil {
		err = client.Start(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	for range 3 {
		<-nights
	}
	if err := client.Stop(t.Context()); err != nil || strings.Contains(strings.ToLower(log.String()), "reindex") {
		t.Errorf("%v: %s", err, &log)
	}
}

func TestWorkersAreToldOfEveryJob(t *testing.T) {
	t.Parallel()
	where := storetest.Postgres(t)
	db := storetest.Open(t, where)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	q, err := New(db, storetest.Log(t))
	check(err)
	listener, err := pgx.Connect(ctx, where.URL)
	check(err)
	defer listener.Close(ctx)
	_, err = listener.Exec(ctx, `LISTEN "public.river_insert"`)
	check(err)
	for range 10 {
		time.Sleep(2 * river.FetchCooldownMin)
		check(db.Write(ctx, func(tx *store.Tx) error {
			return q.Enqueue(ctx, tx, Task{ID: store.NewID(), Kind: SeriesTask, Lane: OfficialLane, Priority: 1})
		}))
		_, err := listener.WaitForNotification(ctx)
		check(err)
	}
}

// BenchmarkPickUp times a step from its commit to its start, when each is queued 20 ms after the last one ran.
func BenchmarkPickUp(b *testing.B) {
	db := storetest.Open(b, storetest.Postgres(b))
	q, err := New(db, storetest.Log(b))
	if err != nil {
		b.Fatal(err)
	}
	ctx, stop := context.WithCancel(b.Context())
	started, stopped := make(chan struct{}), make(chan error)
	go func() {
		stopped <- q.Work(ctx, Lanes(1), map[TaskKind]Step{SeriesTask: func(context.Context, string) error {
			started <- struct{}{}
			return nil
		}})
	}()
	var waits []time.Duration
	for b.Loop() {
		time.Sleep(20 * time.Millisecond)
		if err := db.Write(ctx, func(tx *store.Tx) error {
			return q.Enqueue(ctx, tx, Task{ID: "one", Kind: SeriesTask, Lane: OfficialLane, Priority: 1})
		}); err != nil {
			b.Fatal(err)
		}
		queued := time.Now()
		<-started
		waits = append(waits, time.Since(queued))
	}
	stop()
	if err := <-stopped; err != nil {
		b.Fatal(err)
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(waits[len(waits)*95/100].Seconds()*1000, "p95-ms")
}
