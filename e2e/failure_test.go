//go:build linux

package e2e

import (
	"database/sql"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

// plodder's matches last long enough to be caught in the middle.
const plodder = "function decide(view) { for (let i = 0; i < 12000; i++); return { orders: [] } }"

const runningJobs = "SELECT COUNT(*) FROM river_job JOIN tasks ON job_id = river_job.id WHERE state = 'running'"

// killInMidMatch freezes the process to look, so that the match cannot end between the look and the kill.
func killInMidMatch(t *testing.T, p *process, raw *sql.DB) {
	servertest.Eventually(t, "a match is being played", func() bool {
		if err := p.command.Process.Signal(unix.SIGSTOP); err != nil {
			t.Fatal(err)
		}
		time.Sleep(50 * time.Millisecond) // for a commit that is already on its way to the database
		if storetest.Count(t, raw, runningJobs) > 0 {
			p.kill()
			return true
		}
		if err := p.command.Process.Signal(unix.SIGCONT); err != nil {
			t.Fatal(err)
		}
		return false
	})
}

// expectEachMatchOnce waits for every series that is now pending, and checks all that is derived from matches.
func expectEachMatchOnce(t *testing.T, raw *sql.DB, last *process) {
	t.Helper()
	now := store.Now()
	servertest.Eventually(t, "play has resumed and those series have finished", func() bool {
		return storetest.Count(t, raw, "SELECT COUNT(*) FROM series WHERE finished_at = 0 AND created_at <= $1", now) == 0
	})
	last.stop()
	matches := storetest.Count(t, raw, "SELECT COUNT(*) FROM matches WHERE kind <> 'simulation'")
	for _, query := range []string{
		"SELECT SUM(played) FROM series", "SELECT SUM(wins + draws + losses) FROM pairings",
		"SELECT COUNT(DISTINCT match_id) FROM appearances",
		"SELECT COUNT(*) FROM replays WHERE prunable_at > 0",
		"SELECT COUNT(DISTINCT seed || home_owner) FROM matches WHERE kind <> 'simulation'",
	} {
		if got := storetest.Count(t, raw, query); got != matches || matches < 6 {
			t.Errorf("%d matches, but %s gives %d", matches, query, got)
		}
	}
	short := storetest.Count(t, raw, "SELECT COUNT(*) FROM series WHERE finished_at > 0 AND played <> 2 * pairs")
	if short > 0 {
		t.Errorf("%d series were cut short", short)
	}
	if abandoned := storetest.Count(t, raw, runningJobs); abandoned > 0 {
		t.Errorf("SIGTERM abandoned %d matches", abandoned)
	}
}

func TestAServerKilledInMidMatchLosesNothingAndPlaysOn(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, where store.Location) {
		t.Parallel()
		f := newFolder(t, where)
		server := f.serve()
		me, raw := f.newTeam(server, "Lions"), storetest.Raw(t, where)
		published := me.Publish(plodder)
		draft := me.Save(idle)
		killInMidMatch(t, server, raw)

		server = f.serve()
		status := server.As(me.Credentials).Status()
		if status.Draft.Hash != draft || len(status.Versions) != 1 || status.Versions[0].Hash != published {
			t.Errorf("after the restart: %+v", status)
		}
		expectEachMatchOnce(t, raw, server)
	})
}

func TestAnotherWorkerTakesOverFromOneKilledInMidMatch(t *testing.T) {
	t.Parallel()
	where := storetest.Postgres(t)
	f := newFolder(t, where)
	doomed, _ := f.start("worker")
	server, secondServer := f.serve("--workers", "0"), f.serve("--workers", "0")
	me, raw := f.newTeam(server, "Lions"), storetest.Raw(t, where)
	me.Publish(plodder)
	killInMidMatch(t, doomed, raw)

	heir, _ := f.start("worker", "--workers", "1")
	expectEachMatchOnce(t, raw, heir)
	official := servertest.Decode[apitypes.Matches](secondServer.As(me.Credentials).Get("/api/agent/matches")).Matches[0]
	if out := f.run("verify", official.ID); !strings.Contains(out, "identical") {
		t.Errorf("verify says %s", out)
	}
}

func TestSIGTERMLetsASimulationFinish(t *testing.T) {
	t.Parallel()
	where := storetest.SQLite(t)
	f := newFolder(t, where)
	server := f.serve()
	me, raw := f.newTeam(server, "Lions"), storetest.Raw(t, where)
	me.Save(strings.Replace(plodder, "12000", "30000", 1))
	var asking sync.WaitGroup
	asking.Go(func() { me.Do(http.MethodPost, "/api/agent/simulate", simulate).Expect(http.StatusOK) })
	servertest.Eventually(t, "it has begun", func() bool {
		return storetest.Count(t, raw, "SELECT COUNT(*) FROM quotas WHERE cooldown_until > 0") == 1
	})
	server.stop()
	if asking.Wait(); strings.Contains(server.log(), `"ERROR"`) {
		t.Error("errors were logged")
	}
}

// expectOutageAndRecovery checks what users see while the storage is broken, and once it has been mended.
func expectOutageAndRecovery(t *testing.T, server *process, me servertest.Team, says string, breakIt, mendIt func()) {
	t.Helper()
	kept := me.Publish(idle)
	breakIt()
	reply := me.Do(http.MethodPut, "/api/agent/draft", plodder)
	refusal := reply.Refusal(http.StatusServiceUnavailable, "unavailable")
	if !strings.Contains(refusal.Message, says) || reply.Header.Get("Retry-After") == "" {
		t.Errorf("the refusal is %+v", refusal)
	}
	servertest.Eventually(t, "the health check fails", func() bool {
		return server.Get("/healthz").Status == http.StatusServiceUnavailable
	})

	mendIt()
	servertest.Eventually(t, "the health check passes", func() bool {
		return server.Get("/healthz").Status == http.StatusOK
	})
	if me.Status().Draft.Hash != kept || me.Save(plodder) != script.Hash(plodder) {
		t.Error("the draft did not come through")
	}
	servertest.Eventually(t, "official matches go on", func() bool { return me.Status().Ladder.Rank != nil })
}

func TestAFullDiskIsExplainedAndRecoveredFrom(t *testing.T) {
	t.Parallel()
	f := newFolder(t, store.Location{})
	server := f.serve()
	// A limit on file size fails the server's writes as a full disk does, and needs no privilege.
	limit := func(bytes uint64) func() {
		return func() {
			err := unix.Prlimit(server.command.Process.Pid, unix.RLIMIT_FSIZE,
				&unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil)
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	expectOutageAndRecovery(t, server, f.newTeam(server, "Lions"), "disk", limit(0), limit(unix.RLIM_INFINITY))
}

// cable relays connections to the test's PostgreSQL, and can be pulled out.
type cable struct {
	mu     sync.Mutex
	pulled bool
	open   []net.Conn
}

func (c *cable) relay(listener net.Listener, target string) {
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		c.mu.Lock()
		if far, err := net.Dial("tcp", target); err == nil {
			c.open = append(c.open, near, far)
			go io.Copy(near, far) //nolint:errcheck // it ends when the cable is pulled
			go io.Copy(far, near) //nolint:errcheck // likewise
		}
		pulled := c.pulled
		c.mu.Unlock()
		if pulled {
			c.set(true)
		}
	}
}

func (c *cable) set(pulled bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pulled = pulled
	for _, conn := range c.open {
		conn.Close()
	}
	c.open = nil
}

func TestALostDatabaseIsExplainedAndRecoveredFrom(t *testing.T) {
	t.Parallel()
	address, err := url.Parse(storetest.Postgres(t).URL)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	var link cable
	defer link.set(true)
	go link.relay(listener, address.Host)
	address.Host = fmt.Sprint(listener.Addr())

	f := newFolder(t, store.Location{URL: address.String()})
	server := f.serve()
	expectOutageAndRecovery(t, server, f.newTeam(server, "Lions"), "database", func() { link.set(true) }, func() {
		link.set(false)
	})
}
