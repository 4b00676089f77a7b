package web_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/tournament"
)

func TestFindIsAsForgivingAsTheLoginAndListsEveryMatch(t *testing.T) {
	t.Parallel()
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(12, 2000, 10)
	l.must(l.Accounts.Rename(t.Context(), "t2", "三（2）班"))
	l.must(l.Accounts.Rename(t.Context(), "t3", "O’Brien"))
	_, path := l.found(tournament.Plan{Format: bracket.Swiss})
	const picked, listed = `(?s)id="run".*?<bdi>(.*?)</bdi>`, `find=[^"]*"><bdi>(.*?)</bdi>`
	for typed, want := range map[string][2]string{
		"三(2)班": {"三（2）班", ""}, "o'brien": {"O’Brien", ""}, "team 1": {"Team 1", "Team 1 Team 10 Team 11 Team 12"},
	} {
		page := l.html(path + "?find=" + url.QueryEscape(typed))
		wantCaptured(t, page, picked, want[0])
		wantCaptured(t, page, listed, want[1])
	}
}

func TestAWithdrawalIsMarkedWhereverItDecidedSomething(t *testing.T) {
	t.Parallel()
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(4, 2000, 10)
	id, path := l.found(tournament.Plan{Format: bracket.Knockout})
	withdraw := func(teams ...string) {
		for _, team := range teams {
			l.must(l.Accounts.SetDisabled(t.Context(), team, true))
		}
		_, err := l.Organiser.WithdrawDisabled(t.Context())
		l.must(err)
	}
	withdraw("t1")
	wantTimes(t, l.html(path), "Team 1 (withdrawn)", 1)
	wantTimes(t, l.html(path+"?view=ties"), "Team 1 (withdrawn)", 1)
	wantTimes(t, l.html(path+"?view=standings"), ">withdrawn<", 1)
	shown := servertest.Decode[apitypes.Tournament](l.Get("/api" + path))
	if tie := shown.Ties[0]; tie.Decided != "withdrawal" || !tie.A.Withdrawn || !tie.B.Won || tie.B.Points != 6 || !shown.Standings[0].Withdrawn {
		t.Errorf("got %+v", shown)
	}

	withdraw("t2", "t3", "t4")
	servertest.Eventually(t, "it has finished", func() bool { return l.tournament(id).Status == tournament.Finished })
	for _, page := range []string{"", "?view=standings", "/projector?round=3"} {
		wantTimes(t, l.html(path+page), "There is no champion", 1)
		wantTimes(t, l.html(path+page), "medal-", 0)
	}
}

func TestAChallengeThatWaitsSaysForWhat(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, where store.Location) {
		t.Parallel()
		l := newLeague(t, where)
		me := l.NewTeam("Lions")
		me.Publish(standingBot)
		owner := me.Owner()
		expect := func(cause, says string) {
			t.Helper()
			servertest.Eventually(t, "it waits for "+cause, func() bool {
				status := me.Status()
				c := status.Challenge
				return c != nil && c.Status == "running" && c.Waiting != nil &&
					c.Waiting.For == cause && strings.Contains(status.Next, says)
			})
			for _, page := range []string{"/bosses", "/team"} {
				wantTimes(t, owner.Get(page).Body, says, 1)
			}
		}
		expect("worker", "waiting for a worker")
		if urgent := storetest.Count(t, l.raw, "SELECT COUNT(*) FROM tasks WHERE priority = 1"); urgent != 1 {
			t.Errorf("%d first matches go to the front", urgent)
		}

		// Another team's challenge is running, and this one is put behind it.
		l.NewTeam("Owls").Publish(standingBot)
		servertest.Eventually(t, "both are queued", func() bool {
			return storetest.Count(t, l.raw, "SELECT COUNT(*) FROM series WHERE kind = 'boss'") == 2
		})
		l.exec("UPDATE tasks SET priority = 0 WHERE id IN (SELECT id FROM series WHERE kind = 'boss' AND sponsor <> $1)", me.ID)
		l.exec("UPDATE river_job SET state = 'running' WHERE id IN (SELECT job_id FROM tasks WHERE priority = 0)")
		l.exec("UPDATE tasks SET due_at = due_at + 600000")
		expect("matches", "behind 1 other")
		l.exec("UPDATE tasks SET lane = 'slow'")
		l.exec("UPDATE river_job SET queue = 'slow'")
		expect("slow_matches", "much CPU")

		l.exec("UPDATE river_job SET state = 'running'")
		if status := me.Status(); status.Challenge.Waiting != nil || !strings.Contains(status.Next, "a few seconds") {
			t.Errorf("while it plays: %+v, %s", status.Challenge, status.Next)
		}
		me.Publish(standingBot + " // again")
		if next := me.Status().Next; !strings.Contains(next, "earlier official matches") {
			t.Errorf("behind its own: %s", next)
		}
	})
}
