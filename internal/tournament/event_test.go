package tournament_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

// idle draws 0-0 with itself. quitter forfeits, and so loses to a bot that does not, whatever the seed.
const (
	idle    = "function decide() { return []; }"
	quitter = "function decide(view) { if (view.tick >= 5) throw new Error('gives up'); return []; }"
)

// event is a database with teams, and no server until serve is called. There is no ladder, so teams are seeded in the
// order that they publish.
type event struct {
	*testing.T
	where   store.Location
	records *server.Records
	db      *store.DB
	raw     *sql.DB
	pool    *sandbox.Pool
	drafts  *team.Drafts
}

func eachEvent(t *testing.T, test func(e event)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, where store.Location) {
		pool, err := sandbox.NewPool(sandbox.Options{Spares: 1, Log: storetest.Log(t)})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(pool.Close)
		records := servertest.Records(t, where)
		db := records.DB
		test(event{
			t, where, records, db, storetest.Raw(t, where), pool, team.NewDrafts(db, quota.NewGate(db, 2), pool),
		})
	})
}

func (e event) check(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e event) accounts() *team.Accounts { return e.records.Accounts }

// enter creates a team that has published this code, or nothing for "", and returns its id.
func (e event) enter(name, code string) string {
	e.Helper()
	_, err := e.accounts().Create(e.Context(), name)
	e.check(err)
	created, err := e.accounts().Find(e.Context(), name)
	e.check(err)
	if code != "" {
		e.publish(created.ID, code)
	}
	return created.ID
}

func (e event) enterAll(codes ...string) {
	e.Helper()
	for i, code := range codes {
		e.enter(fmt.Sprint("Seed ", i+1), code)
	}
}

func (e event) publish(teamID, code string) {
	e.Helper()
	draft, err := e.drafts.Save(e.Context(), teamID, team.Edit{Code: code})
	e.check(err)
	_, err = team.NewPublisher(e.records.Teams, e.drafts).Publish(e.Context(), teamID, draft.Hash, game.Lowest())
	e.check(err)
}

func (e event) create(plan tournament.Plan) string {
	e.Helper()
	if plan.Name == "" {
		plan.Name = "Cup"
	}
	id, err := e.records.Organiser.Create(e.Context(), plan)
	e.check(err)
	return id
}

func (e event) get(id string) *tournament.Tournament {
	e.Helper()
	t, err := e.records.Tournaments.Get(e.Context(), id)
	e.check(err)
	return t
}

func (e event) count(query string) int {
	return storetest.Count(e, e.raw, "SELECT COUNT(*) FROM "+query)
}

// serve does a server's part, on a connection of its own, until stop is called or the test ends.
func (e event) serve() (stop func()) {
	records := servertest.Records(e, e.where)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		steps := map[queue.TaskKind]queue.Step{queue.SeriesTask: e.worker(records).Step}
		if err := records.Queue.Work(ctx, queue.Lanes(2), steps); err != nil {
			e.Error(err)
		}
	})
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if _, err := records.Organiser.Pass(ctx); err != nil && ctx.Err() == nil {
				e.Error(err)
			}
		}
	})
	stop = func() {
		cancel()
		running.Wait()
	}
	e.Cleanup(stop)
	return stop
}

// finish waits for the end. It watches through one Results, as the site does, so what that remembers is tested too.
func (e event) finish(id string) (t *tournament.Tournament) {
	e.Helper()
	tournaments := e.records.Tournaments
	servertest.Eventually(e, "the tournament has finished", func() bool {
		var err error
		t, err = tournaments.Get(e.Context(), id)
		e.check(err)
		return t.Status == tournament.Finished
	})
	return t
}

// playPair plays a tie's next pair, with no server running.
func (e event) playPair(tie tournament.Tie) {
	e.Helper()
	for halfway := true; halfway; {
		e.check(e.worker(e.records).Step(e.Context(), tie.SeriesID))
		row, err := e.db.Series(e.Context(), tie.SeriesID)
		e.check(err)
		halfway = row.Played%2 == 1
	}
}

// table describes the final standings as rank:seed=points.
func table(t *tournament.Tournament) (text string) {
	for _, s := range t.Standings(t.Round) {
		text += fmt.Sprintf("%d:%d=%v ", s.Rank, s.Entrant+1, s.Points)
	}
	return text
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (e event) worker(r *server.Records) *series.Worker {
	return series.NewWorker(r.DB, e.pool, r.Archive, r.Series, ladder.Rate)
}
