package tournament_test

import (
	"encoding/json"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/tournament"
)

func TestOnlyChosenTeamsThatHavePublishedByTheStartAreEntered(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enter("Unchosen", idle)
		e.enter("A, B", idle)
		late := e.enter("Late", "")
		e.enter("Never", "")
		create := []string{
			"create", "Cup", "--format=swiss", "--team=a, b", "--team=Late", "--team=Never", "--team=late",
		}
		e.says(e.command(1, create...), "needs two teams")
		e.says(e.command(1, "create", "Cup", "--format=swiss", "--team=Late", "--team=late"), "two chosen teams")
		e.says(e.command(1, append(create, "--team=Nobody")...), "Nobody")
		e.says(e.command(0, append(create, "--dry-run")...), "Not published in this league (2): Late, Never")
		equal(e, "tournaments", e.count("tournaments"), 0)

		e.command(0, append(create, "--at=2099-01-01 10:00")...)
		e.publish(late, idle)
		_, err := e.raw.Exec("UPDATE tournaments SET starts_at = 1")
		e.check(err)
		_, err = e.records.Organiser.Pass(e.Context())
		e.check(err)
		started, err := e.records.Operator.Tournament(e.Context(), "Cup")
		e.check(err)
		equal(e, "entrants", fmt.Sprint(len(started.Entrants), started.Entrants[0].Name, started.Entrants[1].Name),
			"2A, BLate")
		left, err := e.records.Operator.LeftOut(e.Context(), started)
		e.check(err)
		equal(e, "left out", fmt.Sprint(len(left), left[0].Name), "1Never")
	})
}

func TestAForecastCountsTheMatchesAndFollowsMeasuredCPU(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle, quitter)
		forecast := func(format bracket.Format, workers int) tournament.Forecast {
			f, err := e.records.Organiser.Forecast(e.Context(), tournament.Plan{Format: format, Pairs: 1}, workers)
			e.check(err)
			return f
		}
		equal(e, "unmeasured", forecast(bracket.Knockout, 1).Unmeasured, 3)
		e.serve()
		for _, format := range []bracket.Format{bracket.Knockout, bracket.Swiss, bracket.RoundRobin} {
			before, expected := e.count("matches"), forecast(format, 1)
			done := e.finish(e.create(tournament.Plan{Name: string(format), Format: format, Pairs: 1}))
			equal(e, "rounds", done.Rounds, expected.Rounds)
			equal(e, "matches", e.count("matches")-before, expected.Matches)
		}
		equal(e, "unmeasured", forecast(bracket.Swiss, 1).Unmeasured, 0)

		_, err := e.raw.Exec("UPDATE matches SET home_cpu = 30000000, away_cpu = 30000000")
		e.check(err)
		equal(e, "6 matches of a minute, one tie at a time",
			forecast(bracket.RoundRobin, 8).Duration.Round(time.Minute), 6*time.Minute)
		e.enter("Unmeasured", idle)
		equal(e, "12 on one worker", forecast(bracket.RoundRobin, 1).Duration.Round(time.Minute), 12*time.Minute)
		equal(e, "12 on two slow workers", forecast(bracket.RoundRobin, 4).About().In("en"), "about 6 minutes")
	})
}

func TestASealedTournamentIsRevealedRoundByRoundAndEachOnce(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, quitter, quitter, quitter)
		var created struct{ ID string }
		e.check(json.Unmarshal([]byte(e.command(0, "create", "Cup", "--format=round-robin", "--sealed", "--json")), &created))
		e.says(e.command(1, "reveal", "Cup"), "is not over")
		e.serve()
		servertest.Eventually(e, "it is played", func() bool {
			return e.count("tournaments WHERE status = 'finished'") == 1
		})
		e.says(e.command(0, "show", "Cup"), "Finished, sealed")
		equal(e, "exported matches", len(e.sheet("export", "Cup", "--matches")), 13)
		var matchID string
		e.check(e.raw.QueryRow("SELECT matches.id FROM matches JOIN ties USING (series_id) WHERE round = 2").Scan(&matchID))
		expect := func(want string) {
			e.Helper()
			public := e.get(created.ID)
			_, err := e.records.Archive.Get(e.Context(), matchID)
			matches, listErr := e.records.Archive.OfTeam(e.Context(), public.Entrants[0].Owner, nil, "", 100)
			e.check(listErr)
			got := fmt.Sprintf("%s, round %d, %d matches, round 2 missing %t, champion %d",
				public.Status, public.Round, len(matches), problem.Has(err, problem.NotFound), public.Champion())
			equal(e, "in public", got, want)
		}
		expect("running, round 0, 0 matches, round 2 missing true, champion -1")

		var clicks sync.WaitGroup
		for range 4 {
			clicks.Go(func() {
				if err := e.records.Operator.Reveal(e.Context(), host.Actor{Name: "Ms Li"}, created.ID, 1); err != nil {
					e.Error(err)
				}
			})
		}
		clicks.Wait()
		equal(e, "entries in the log", e.count("host_actions WHERE host = 'Ms Li'"), 1)
		expect("running, round 1, 2 matches, round 2 missing true, champion -1")
		e.says(e.command(0, "reveal", "Cup"), "2 of 3")
		e.says(e.command(0, "reveal", "Cup", "--round=1"), "2 of 3")
		expect("running, round 2, 4 matches, round 2 missing false, champion -1")
		e.says(e.command(0, "reveal", "Cup", "--all"), "Nothing of")
		expect("finished, round 3, 6 matches, round 2 missing false, champion 0")
	})
}

func TestCancellingUnsealsNothingAndAWithdrawalDoesNotDateItself(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle, idle, idle)
		id := e.create(tournament.Plan{Format: bracket.Knockout, Sealed: true})
		whole, err := e.records.Operator.Tournament(e.Context(), id)
		e.check(err)
		tie := whole.Ties(1)[0]
		e.playPair(tie)
		e.check(e.accounts().SetDisabled(e.Context(), whole.Entrants[1].Owner, true))
		_, err = e.records.Organiser.WithdrawDisabled(e.Context())
		e.check(err)
		e.command(0, "cancel", "Cup")
		for _, want := range []string{"cancelled 0 0 false", "cancelled 2 2 true"} {
			public := e.get(id)
			matches, err := e.records.Archive.OfSeries(e.Context(), tie.SeriesID)
			e.check(err)
			equal(e, "in public", fmt.Sprintln(public.Status, len(public.Ties(1)), len(matches), public.Withdrawn(1)),
				want+"\n")
			e.command(0, "reveal", "Cup", "--all")
		}
	})
}
