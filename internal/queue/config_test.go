package queue

import (
	"context"
	"log/slog"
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
