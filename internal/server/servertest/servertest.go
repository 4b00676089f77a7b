// Package servertest runs the whole server inside a test, and calls it as users do.
// The test's TestMain must call sandbox.RunIfChild.
package servertest

import (
	"context"
	"net"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

// Arena is a running server.
type Arena struct {
	Client
	Data store.Location
	// Records have a connection of the test's own, such as an operator's command would have.
	*server.Records
}

// Records opens a database's services until the test ends, with no server.
func Records(t testing.TB, where store.Location) *server.Records {
	t.Helper()
	records, err := server.OpenRecords(t.Context(), where, storetest.Log(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { records.DB.Close() })
	return records
}

// Start runs a server on SQLite and a free loopback port until the test ends. Each change adjusts its settings.
func Start(t testing.TB, changes ...func(*server.Config)) *Arena {
	t.Helper()
	listening := make(chan net.Addr, 1)
	config := server.Config{
		Process:   server.Process{Data: storetest.SQLite(t), Workers: 2, Log: storetest.Log(t)},
		Addr:      "127.0.0.1:0",
		Retention: archive.Retention{Simulations: 500, SimulationAge: time.Hour, ReplayAge: time.Hour},
		Ready:     func(addr net.Addr) { listening <- addr },
	}
	for _, change := range changes {
		change(&config)
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := server.Serve(ctx, config); err != nil {
			t.Errorf("the server failed: %v", err)
		}
	}()
	t.Cleanup(func() {
		stop()
		<-stopped
	})
	select {
	case addr := <-listening:
		return &Arena{
			Client: Client{T: t, URL: "http://" + addr.String()}, Data: config.Data, Records: Records(t, config.Data),
		}
	case <-stopped:
		t.FailNow()
		return nil
	}
}

// Each runs a test against a server on SQLite, and against one on PostgreSQL.
func Each(t *testing.T, test func(t *testing.T, arena *Arena)) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		test(t, Start(t, func(config *server.Config) { config.Data = where }))
	})
}

// NewTeam creates a team as the operator would.
func (a *Arena) NewTeam(name string) Team {
	a.T.Helper()
	created, err := a.Accounts.Create(context.Background(), name)
	if err != nil {
		a.T.Fatal(err)
	}
	return a.As(created[0])
}

// EndCooldowns lets every team simulate again at once.
func (a *Arena) EndCooldowns() {
	a.T.Helper()
	raw := storetest.Raw(a.T, a.Data)
	defer raw.Close()
	// One row at a time, because locking several in no order could deadlock with a worker that charges two teams.
	const cooling = "FROM quotas WHERE cooldown_until <> 0"
	const end = "UPDATE quotas SET cooldown_until = 0 WHERE team_id = (SELECT MIN(team_id) " + cooling + ")"
	for range storetest.Count(a.T, raw, "SELECT COUNT(*) "+cooling) {
		if _, err := raw.Exec(end); err != nil {
			a.T.Fatal(err)
		}
	}
}

// Eventually waits until done is true. The limit only keeps a broken test from hanging.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
