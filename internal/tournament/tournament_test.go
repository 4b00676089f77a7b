package tournament_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/tournament"
)

func TestARoundRobinGivesEveryoneEachOpponentAndAByeAndMovesNoRating(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(quitter, idle, idle)
		id := e.create(tournament.Plan{Format: bracket.RoundRobin, Pairs: 2})
		e.serve()
		done := e.finish(id)

		equal(e, "rounds", done.Round, 3)
		equal(e, "table", table(done), "1:2=6 2:3=6 3:1=0 ")
		for _, s := range done.Standings(3) {
			equal(e, "byes", s.Byes, 1)
		}
		equal(e, "matches", e.count("matches WHERE kind = 'tournament'"), 12)
		equal(e, "rated results", e.count("pairings"), 0)
		equal(e, "replays that may be pruned", e.count("replays WHERE prunable_at > 0"), 0)
	})
}

func TestTwoServersPlayASwissOnceWithNoRematchOrSecondBye(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(quitter, quitter, quitter, quitter, idle)
		e.serve()
		e.serve()
		done := e.finish(e.create(tournament.Plan{Format: bracket.Swiss, Rounds: 3, At: time.Now()}))

		met := map[[2]int]bool{}
		for round := 1; round <= 3; round++ {
			for _, tie := range done.Ties(round) {
				met[[2]int{tie.A, tie.B}] = true
			}
			met[[2]int{done.Byes(round)[0], bracket.Nobody}] = true
		}
		equal(e, "different ties and byes", len(met), 9)
		winner := done.Standings(3)[0]
		equal(e, "winner", winner.Entrant, 4)
		equal(e, "points from a bye and two ties", winner.Points, 6)
		equal(e, "series", e.count("series"), 6)
		equal(e, "matches", e.count("matches"), 12)
	})
}

func TestAKnockoutGivesTopSeedsByesAndEndsWithOneChampion(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(quitter, quitter, idle)
		e.serve()
		done := e.finish(e.create(tournament.Plan{Format: bracket.Knockout}))

		equal(e, "bye", done.Byes(1)[0], 0)
		equal(e, "table", table(done), "1:3=12 2:1=0 3:2=0 ")
		equal(e, "champion", done.Tree(2)[2][0], 2)
		equal(e, "champion as of round 1", done.Tree(1)[2][0], bracket.Nobody)
	})
}

func TestALevelKnockoutTieGetsExtraPairsAndThenGoesToTheHigherSeed(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle)
		_, err := e.raw.Exec("UPDATE versions SET rating = 2000 WHERE id = 2")
		e.check(err)
		e.serve()
		e.serve()
		done := e.finish(e.create(tournament.Plan{Format: bracket.Knockout, Pairs: 1}))

		final := done.Ties(1)[0]
		equal(e, "reason", final.Reason, bracket.OnSeeding)
		equal(e, "winner", done.Entrants[final.Winner].Name, "Seed 2")
		equal(e, "matches", e.count("matches"), 2*(1+bracket.MaxExtraPairs))
		equal(e, "seeds", e.count("(SELECT DISTINCT seed FROM matches) AS seeds"), 1+bracket.MaxExtraPairs)
	})
}

func TestOnlyVersionsActiveAtTheStartPlay(t *testing.T) {
	eachEvent(t, func(e event) {
		weak := e.enter("Weak", quitter)
		e.enter("Steady", idle)
		late := e.enter("Late", "")
		e.check(e.accounts().SetDisabled(e.Context(), e.enter("Disabled", idle), true))
		id := e.create(tournament.Plan{Format: bracket.RoundRobin})
		e.publish(weak, bots.Tutorial)
		e.publish(late, bots.Tutorial)
		e.serve()

		equal(e, "table", table(e.finish(id)), "1:2=2 2:1=0 ")
		equal(e, "matches of first versions", e.count("matches WHERE home_version = 1 AND away_version = 1"), 2)
	})
}

func TestAScheduledTournamentFreezesVersionsWhenItsTimeComes(t *testing.T) {
	eachEvent(t, func(e event) {
		id := e.create(tournament.Plan{Format: bracket.Swiss, At: time.Now().Add(time.Hour)})
		e.publish(e.enter("Improves", quitter), idle)
		e.enter("Other", quitter)
		_, err := e.records.Organiser.Pass(e.Context())
		e.check(err)
		equal(e, "status before its time", e.get(id).Status, tournament.Scheduled)

		_, err = e.raw.Exec("UPDATE tournaments SET starts_at = starts_at - 3600000")
		e.check(err)
		e.serve()
		done := e.finish(id)
		equal(e, "version", done.Entrants[0].Version, 2)
		equal(e, "table", table(done), "1:1=2 2:2=0 ")
	})
}

func TestTooFewTeamsRefuseATournamentNowAndCancelAScheduledOne(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, "")
		_, err := e.records.Organiser.Create(e.Context(), tournament.Plan{Name: "Cup", Format: bracket.Swiss})
		equal(e, "refused", problem.Has(err, problem.Conflict), true)
		equal(e, "tournaments", e.count("tournaments"), 0)

		id := e.create(tournament.Plan{Format: bracket.Swiss, At: time.Now()})
		if _, err = e.records.Organiser.Pass(e.Context()); err == nil || !strings.Contains(err.Error(), "two teams") {
			e.Errorf("the log would say %v", err)
		}
		equal(e, "status", e.get(id).Status, tournament.Cancelled)
		_, err = e.records.Organiser.Pass(e.Context())
		e.check(err)
	})
}

func TestASeedIsSecretUntilItsPairIsPlayed(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle)
		id := e.create(tournament.Plan{Format: bracket.Swiss, Pairs: 2})
		tie := e.get(id).Ties(1)[0]
		e.playPair(tie)

		public := e.records.Public
		shown, err := public.Tournament(e.Context(), caller.Caller{}, apitypes.TournamentRequest{ID: id})
		e.check(err)
		equal(e, "matches listed", len(shown.Ties[0].MatchIDs), 2)
		first, err := public.Match(e.Context(), caller.Caller{}, apitypes.IDRequest{ID: shown.Ties[0].MatchIDs[0]})
		e.check(err)
		known, err := json.Marshal([]any{shown, first})
		e.check(err)

		e.playPair(tie)
		played, err := e.records.Archive.OfSeries(e.Context(), tie.SeriesID)
		e.check(err)
		row, err := e.db.Series(e.Context(), tie.SeriesID)
		e.check(err)
		for text, want := range map[string]bool{played[1].Seed: true, played[2].Seed: false, row.Secret: false} {
			equal(e, "public knows "+text, strings.Contains(string(known), text), want)
		}
		equal(e, "seed of the return match", played[3].Seed, played[2].Seed)
		equal(e, "home in the return match", played[3].Bots[0], played[2].Bots[1])
	})
}

func TestLegsAreSeenFromOneSideAndAgreeWithTheTotalsThatWereRead(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, bots.Tutorial, idle, quitter)
		id := e.create(tournament.Plan{Format: bracket.Swiss, Pairs: 2, Rounds: 1})
		tie := e.get(id).Ties(1)[1]
		e.playPair(tie)
		read := e.get(id)
		e.playPair(tie)

		legs, err := e.records.Tournaments.Legs(e.Context(), read, 1, 1, 2)
		e.check(err)
		equal(e, "legs", len(legs[0]), 2)
		equal(e, "points", legs[0][0].PointsA+legs[0][1].PointsA, 2)
		equal(e, "goals", legs[0][0].GoalsA+legs[0][1].GoalsA, read.Ties(1)[1].GoalsA)
	})
}

func TestCancellingInMidRoundKeepsWhatWasPlayedAndPlaysNoMore(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle, idle, idle)
		id := e.create(tournament.Plan{Format: bracket.RoundRobin, Pairs: tournament.MaxPairs})
		e.serve()
		servertest.Eventually(e, "play has begun", func() bool { return e.count("matches") > 0 })
		e.check(e.records.Organiser.Cancel(e.Context(), id))
		played := e.count("matches")
		equal(e, "tasks", e.count("tasks"), 0)

		again := e.create(tournament.Plan{Format: bracket.Swiss, Rounds: 1}) // under the same name
		e.finish(again)
		equal(e, "matches", e.count("matches"), played+4)
		cancelled := e.get(id)
		equal(e, "status", cancelled.Status, tournament.Cancelled)
		equal(e, "finished rounds", cancelled.FinishedRounds(), 0)
		found, err := e.records.Tournaments.Find(e.Context(), " cUP ")
		e.check(err)
		equal(e, "found by name", found.ID, again)
		equal(e, "cancelling a finished one is refused",
			problem.Has(e.records.Organiser.Cancel(e.Context(), again), problem.Conflict), true)
	})
}

func TestATournamentResumesAfterRestartsAndRecordsEachMatchOnce(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle, idle, quitter)
		id := e.create(tournament.Plan{Format: bracket.RoundRobin, Pairs: 2})
		e.playPair(e.get(id).Ties(1)[0]) // as a process that died before its job was marked done: that job runs again
		for _, played := range []int{3, 9} {
			stop := e.serve()
			servertest.Eventually(e, "more is played", func() bool { return e.count("matches") >= played })
			stop()
		}
		e.serve()

		equal(e, "table", table(e.finish(id)), "1:1=8 2:2=8 3:3=8 4:4=0 ")
		equal(e, "matches", e.count("matches"), 24)
		equal(e, "appearances", e.count("appearances"), 48)
	})
}

func TestBadPlansAreRefusedAndOnlyOneOfManyGetsAName(t *testing.T) {
	eachEvent(t, func(e event) {
		later := time.Now().Add(time.Hour)
		for _, plan := range []tournament.Plan{
			{Name: " ", Format: bracket.Swiss, At: later},
			{Name: "Cup", Format: "league", At: later},
			{Name: "Cup", Format: bracket.Swiss, At: later, Pairs: tournament.MaxPairs + 1},
			{Name: "Cup", Format: bracket.Swiss, At: later, Rounds: -1},
			{Name: "Cup", Format: bracket.Knockout, At: later, Rounds: 3},
			{Name: "Cup", Format: bracket.Swiss, At: time.Now().Add(-time.Hour)},
		} {
			if _, err := e.records.Organiser.Create(e.Context(), plan); !problem.Has(err, problem.BadRequest) {
				e.Errorf("%+v: %v", plan, err)
			}
		}
		var creators sync.WaitGroup
		for _, name := range []string{"Cup", "cup", "CUP ", " Cup"} {
			creators.Go(func() {
				if _, err := e.records.Organiser.Create(e.Context(), tournament.Plan{Name: name, Format: bracket.Swiss, At: later}); err != nil && !problem.Has(err, problem.Conflict) {
					e.Error(err)
				}
			})
		}
		creators.Wait()
		equal(e, "tournaments", e.count("tournaments"), 1)
	})
}
