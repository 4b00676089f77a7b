package ladder

import (
	"database/sql"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var wood = game.Lowest()

// arena drives the scheduler and the real matches by hand, in place of the server's loops.
type arena struct {
	t         *testing.T
	db        *store.DB
	raw       *sql.DB
	drafts    *team.Drafts
	scheduler *Scheduler
	player    *series.Worker
	starter   *series.Starter
	teams     *team.Directory
}

func eachArena(t *testing.T, test func(t *testing.T, l arena)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, where store.Location) {
		db, pool := storetest.Open(t, where), must(sandbox.NewPool(sandbox.Options{}))
		t.Cleanup(pool.Close)
		starter := series.NewStarter(must(queue.New(db, storetest.Log(t))))
		test(t, arena{
			t, db, storetest.Raw(t, where), team.NewDrafts(db, quota.NewGate(db, 1), pool),
			must(NewScheduler(t.Context(), db, starter)), series.NewWorker(db, pool, archive.New(db), starter, Rate),
			starter, team.NewDirectory(db),
		})
	})
}

func (l arena) join(name, code string) string {
	id := must(team.NewAccounts(team.NewDirectory(l.db), settings.Flags{}).Create(l.t.Context(), name))[0].ID
	l.publish(id, code)
	return id
}

func (l arena) publish(id, code string) { l.publishIn(wood, id, code) }

func (l arena) publishIn(in *game.League, id, code string) {
	must(team.NewPublisher(l.teams, l.drafts).Publish(l.t.Context(), id,
		must(l.drafts.Save(l.t.Context(), id, team.Edit{Code: code})).Hash, in))
}

func (l arena) team(id string) team.Team { return must(l.teams.Public(l.t.Context(), id)) }

func (l arena) count(query string, args ...any) int {
	return storetest.Count(l.t, l.raw, query, args...)
}

func (l arena) pass() bool {
	for _, league := range l.scheduler.leagues {
		league.results.fitAfter = time.Time{}
	}
	return must(l.scheduler.Pass(l.t.Context()))
}

// step plays one match, or one quick pair, of every pending series.
func (l arena) step() {
	tasks := must(l.db.DueTasks(l.t.Context(), store.Now()+time.Hour.Milliseconds()))
	for _, task := range tasks {
		if err := l.player.Step(l.t.Context(), task.ID); err != nil {
			l.t.Fatal(err)
		}
	}
}

// playUntil runs the ladder until done, or until it goes idle.
func (l arena) playUntil(done func() bool) {
	for passes := 0; l.pass() && !done(); passes++ {
		if passes > 2000 {
			l.t.Fatal("the ladder does not settle")
		}
		l.step()
	}
}

func never() bool { return false }

// quitter forfeits at a tick of its choice. A later one always beats an earlier, and their matches are cheap.
func quitter(tick int) string {
	return fmt.Sprintf("function decide(view) { if (view.tick >= %d) throw 1; return { orders: [] } }", tick)
}

func TestAVersionClimbsUntilABossStopsItAndProgressIsKeptForGood(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		ladder := l.ladder()
		me := l.join("Lions", bots.Of(wood)[4].Source)
		l.playUntil(func() bool { return l.team(me).In(wood).BossesCleared == 1 })
		if standing := must(ladder.Standing(t.Context(), l.team(me), wood)); standing.Rank != 0 || standing.Matches != 6 {
			t.Errorf("during placement: %+v", standing)
		}

		l.publish(me, quitter(0))
		l.playUntil(never)
		progress := must(ladder.Progress(t.Context(), l.team(me), wood))
		c := progress.Challenges
		if len(c) != 2 || c[0].Boss != "wood-2" || c[0].Version != 2 ||
			c[0].Cleared || !c[0].Finished || !c[1].Cleared {
			t.Errorf("challenges: %+v", c)
		}
		standing := must(ladder.Standing(t.Context(), l.team(me), wood))
		if progress.Next.Key != "wood-2" || standing.Rank != 1 || float64(standing.Rating) > bots.Of(wood)[0].Rating {
			t.Errorf("next %s, standing %+v", progress.Next.Key, standing)
		}
		if first := must(l.teams.Version(t.Context(), me, 1)); first.Matches != 8 || first.Rating <= standing.Rating {
			t.Errorf("version 1 played a challenge and the pair that was pending, but has %+v", first)
		}
		if seeds := l.count("SELECT COUNT(DISTINCT seed) FROM matches"); 2*seeds != l.count("SELECT COUNT(*) FROM matches") ||
			seeds != l.count("SELECT COUNT(*) FROM matches WHERE home_owner = $1 AND LENGTH(seed) = 32", me) {
			t.Error("the matches are not whole pairs on fresh seeds")
		}
	})
}

func TestAStrongVersionIsPlacedBeforeItsSecondChallenge(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		l.join("Lions", bots.Of(wood)[4].Source)
		const challenges = "SELECT COUNT(*) FROM series WHERE kind = 'boss'"
		l.playUntil(func() bool { return l.count(challenges) == 2 })
		pairs := l.count("SELECT COUNT(*) FROM series WHERE kind = 'ladder'")
		if l.count(challenges) != 2 || pairs != rating.PlacementPairs {
			t.Errorf("%d challenges have begun, after %d pairs", l.count(challenges), pairs)
		}
	})
}

func TestAMatchThatCannotBeRecordedWholeIsAnErrorAndLeavesNothing(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		l.join("Lions", quitter(0))
		l.pass()
		must(l.raw.Exec("DELETE FROM quotas"))
		task := must(l.db.DueTasks(t.Context(), store.Now()+time.Hour.Milliseconds()))[0]
		if err, kept := l.player.Step(t.Context(), task.ID), l.count("SELECT COUNT(*) FROM matches"); err == nil ||
			kept != 0 {
			t.Errorf("got %v, with %d matches kept", err, kept)
		}
	})
}

func TestRepublishingIsNoCheapReRoll(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		const challenges = "SELECT COUNT(*) FROM series WHERE kind = 'boss' AND finished_at > 0"
		me := l.join("Lions", quitter(0))
		for n := 1; n <= FailedChallenges; n++ {
			l.playUntil(func() bool { return l.count(challenges) == n })
			l.publish(me, quitter(n))
		}
		l.playUntil(never)
		held := must(l.ladder().Progress(t.Context(), l.team(me), wood)).HeldUntil
		if l.count(challenges) != FailedChallenges || time.Until(held) < FailureWindow/2 {
			t.Fatalf("%d challenges, held until %v", l.count(challenges), held)
		}

		must(l.raw.Exec("UPDATE series SET created_at = created_at - $1", FailureWindow.Milliseconds()))
		l.scheduler = must(NewScheduler(t.Context(), l.db, l.starter)) // as after a restart
		l.playUntil(never)
		if _, err := team.NewPublisher(l.teams, l.drafts).RollBack(t.Context(), me, 1); err != nil {
			t.Fatal(err)
		}
		if l.playUntil(never); l.count(challenges) != FailedChallenges+1 {
			t.Errorf("an hour on and after a roll-back there have been %d challenges", l.count(challenges))
		}
	})
}

func TestTheLadderFindsTheTrueOrderAndGoesIdle(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		ids := []string{l.join("third", quitter(1)), l.join("first", quitter(3)), l.join("second", quitter(2))}
		l.playUntil(never)
		page := must(l.ladder().Page(t.Context(), wood, 0, 10))
		for i, name := range []string{"first", "second", "third"} {
			standing := page.Teams[i]
			own := must(l.ladder().Standing(t.Context(), l.team(standing.TeamID), wood))
			if standing.Name != name || *own != standing {
				t.Errorf("place %d: %+v, and by its own account %+v", i+1, standing, own)
			}
		}

		// A team's list, its rating and its head-to-head record all count the same matches.
		listed, before := 0, ""
		for {
			matches := must(archive.New(l.db).OfTeam(t.Context(), ids[1], nil, before, 7))
			if len(matches) == 0 {
				break
			}
			listed, before = listed+len(matches), matches[len(matches)-1].ID
		}
		recorded := 0
		for _, rivalry := range must(l.ladder().Rivalries(t.Context(), ids[1], wood)) {
			if recorded += rivalry.Wins + rivalry.Draws + rivalry.Losses; rivalry.Name != "" && rivalry.Losses > 0 {
				t.Errorf("the best team lost to %+v", rivalry)
			}
		}
		history := must(l.ladder().History(t.Context(), ids[1], wood))
		if listed != page.Teams[0].Matches || recorded != listed || history[len(history)-1].Matches != listed ||
			listed < 2*rating.PlacementPairs {
			t.Errorf("%d listed, %d rated, %d head to head", listed, page.Teams[0].Matches, recorded)
		}

		must(l.raw.Exec("UPDATE teams SET disabled = TRUE WHERE id = $1", ids[1]))
		if page := must(l.ladder().Page(t.Context(), wood, 1, 10)); page.Total != 2 || page.Teams[0].Name != "third" ||
			page.Teams[0].Rank != 2 {
			t.Errorf("with the leader disabled: %+v", page)
		}
	})
}

func TestASlowOrRestlessTeamHoldsOneWorkerAndNotInTheOthersLane(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		slow, restless, quiet := l.join("slow", quitter(1)), l.join("restless", quitter(2)), l.join("quiet", quitter(3))
		if err := l.db.Write(t.Context(), func(tx *store.Tx) error {
			return quota.ChargeMatch(t.Context(), tx, slow, time.Minute)
		}); err != nil {
			t.Fatal(err)
		}
		const pending = `SELECT COUNT(*) FROM tasks JOIN series ON series.id = tasks.id JOIN versions ON versions.id IN (a, b) WHERE owner = $1`
		for n := 0; must(l.ladder().Standing(t.Context(), l.team(quiet), wood)).Rank == 0; n++ {
			l.publish(restless, quitter(2)+fmt.Sprint("//", n))
			l.pass()
			l.pass()
			if l.count(pending, slow) > 1 || l.count(pending+" AND lane <> 'slow'", slow) > 0 ||
				l.count(pending+" AND sponsor = owner", restless) > 1 || n > 40 {
				t.Fatalf("after %d steps: slow is in %d series, restless in %d",
					n, l.count(pending, slow), l.count(pending, restless))
			}
			// The slow lane never moves.
			must(l.raw.Exec("UPDATE tasks SET due_at = $1 WHERE lane = 'slow'", store.Now()+2*time.Hour.Milliseconds()))
			l.step()
		}
	})
}

func TestTwoSchedulersAndTwoWorkersRecordEachMatchOnce(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		l.join("Lions", quitter(1))
		l.join("Cubs", quitter(2))
		twin := l
		twin.scheduler = must(NewScheduler(t.Context(), l.db, l.starter))
		for range 10 {
			var both sync.WaitGroup
			for _, server := range []arena{l, twin} {
				both.Go(func() {
					server.pass()
					server.step()
				})
			}
			both.Wait()
		}
		matches := l.count("SELECT COUNT(*) FROM matches")
		if matches < 15 || matches != l.count("SELECT SUM(played) FROM series") ||
			matches != l.count("SELECT SUM(wins + draws + losses) FROM pairings") ||
			l.count("SELECT COUNT(*) FROM series WHERE kind = 'boss'") != 2 ||
			l.count("SELECT COUNT(*) FROM versions") != len(bots.All)+2 {
			t.Errorf("%d matches, but the totals disagree", matches)
		}
	})
}

func (l arena) ladder() *Ladder { return New(l.db, must(queue.New(l.db, storetest.Log(l.t)))) }
