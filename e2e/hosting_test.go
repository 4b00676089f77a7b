//go:build linux

package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func TestATournamentGoesOnPastAWorkerFrozenInsideATransaction(t *testing.T) {
	t.Parallel()
	where := storetest.Postgres(t)
	f, raw := newFolder(t, where), storetest.Raw(t, where)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	server := f.serve("--workers", "0")
	f.newTeam(server, "Lions").Publish(idle)
	f.newTeam(server, "Owls").Publish(idle)
	id := runJSON[apitypes.Tournament](f, "admin", "tournament", "create", "Cup", "--format", "round-robin", "--pairs", "2").ID

	// With the replays locked, every step stops just after it has advanced its series.
	obstacle, err := raw.Begin()
	check(err)
	_, err = obstacle.Exec("LOCK TABLE replays IN SHARE MODE")
	check(err)
	frozen, _ := f.start("worker")
	servertest.Eventually(t, "the worker holds the tie's row", func() bool {
		const unlocked = "SELECT COUNT(*) FROM (SELECT id FROM series WHERE kind = 'tournament' FOR SHARE SKIP LOCKED) AS free"
		const blocked = "SELECT COUNT(*) FROM pg_locks WHERE NOT granted AND relation = 'replays'::regclass"
		return storetest.Count(t, raw, blocked) > 0 && storetest.Count(t, raw, unlocked) == 0
	})
	check(frozen.command.Process.Signal(unix.SIGSTOP))
	check(obstacle.Rollback())
	began := time.Now()

	heir := f.serve()
	servertest.Eventually(t, "the tournament has finished", func() bool {
		return servertest.Decode[apitypes.Tournament](server.Get("/api/tournaments/"+id)).Status == "finished"
	})
	t.Logf("it finished %v after the freeze", time.Since(began).Round(time.Second))
	if !strings.Contains(heir.log(), "died or frozen") {
		t.Error("the take-over was not logged")
	}

	check(frozen.command.Process.Signal(unix.SIGCONT))
	servertest.Eventually(t, "the worker finds its transaction gone", func() bool {
		return strings.Contains(frozen.log(), "step failed")
	})
	frozen.stop()
	if matches := storetest.Count(t, raw, "SELECT COUNT(*) FROM matches WHERE kind = 'tournament'"); matches != 4 {
		t.Errorf("the tie has %d matches", matches)
	}
}

// publishDuringATournament returns how long a newcomer waits for a result, once a round-robin has taken every worker.
func publishDuringATournament(f folder, server *process, teams int, code string) time.Duration {
	enrol(f, server, teams, func(int) string { return code })
	id := runJSON[apitypes.Tournament](f, "admin", "tournament", "create", "Long", "--format", "round-robin", "--pairs", "50").ID
	tournament := func() apitypes.Tournament {
		return servertest.Decode[apitypes.Tournament](server.Get("/api/tournaments/" + id))
	}
	servertest.Eventually(f.t, "it has begun", func() bool { return len(tournament().Ties[0].MatchIDs) > 0 })
	me := f.newTeam(server, "newcomer")
	me.Publish(bots.Tutorial)
	began := time.Now()
	servertest.Eventually(f.t, "the newcomer has a result", func() bool {
		challenge := me.Status().Challenge
		return challenge != nil && challenge.Played > 0
	})
	waited := time.Since(began)
	if now := tournament(); now.Round > 1 || now.Ties[0].Decided != "" {
		f.t.Error("the newcomer had to wait for the end of a tie")
	}
	return waited
}

func TestANewcomerPlaysDuringALongTournament(t *testing.T) {
	t.Parallel()
	f := newFolder(t, store.Location{})
	publishDuringATournament(f, f.serve("--workers", "1"), 4, bots.Tutorial)
}

func BenchmarkFirstResultDuringALongTournament(b *testing.B) {
	for name, code := range map[string]string{"tutorial": bots.Tutorial, "slow": strings.Replace(slowBot, "200", "40", 1)} {
		b.Run(name, func(b *testing.B) {
			f := newFolder(b, store.Location{})
			b.ReportMetric(publishDuringATournament(f, f.serve(), 7, code).Seconds(), "s-to-a-result")
		})
	}
}

func TestMetricsReachPastTheSlowestMatchAndNameEveryLane(t *testing.T) {
	t.Parallel()
	server := newFolder(t, store.Location{}).serve("--metrics-addr", "127.0.0.1:0")
	server.Get("/healthz")
	scraper := servertest.Client{
		T: t, URL: regexp.MustCompile(`(http://[\d.:]+)/metrics`).FindStringSubmatch(server.log())[1],
	}
	servertest.Eventually(t, "the request is counted", func() bool {
		return strings.Contains(scraper.Get("/metrics").Body, `le="60"`)
	})
	if body := scraper.Get("/metrics").Body; strings.Count(body, "arena_queue_tasks{") != len(queue.Lanes(1)) {
		t.Errorf("the metrics are\n%s", body)
	}
}
