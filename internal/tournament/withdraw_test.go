package tournament_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/tournament"
)

func (e event) pass() {
	e.Helper()
	_, err := e.records.Organiser.Pass(e.Context())
	e.check(err)
}

func (e event) disable(id string, entrants ...int) {
	e.Helper()
	for _, entrant := range entrants {
		e.check(e.accounts().SetDisabled(e.Context(), e.get(id).Entrants[entrant].Owner, true))
	}
}

func (e event) playRound(id string) {
	e.Helper()
	t := e.get(id)
	for _, tie := range t.Ties(t.Round) {
		e.playPair(tie)
	}
	e.pass()
}

func TestAWithdrawnLeaderKeepsItsPlayedTiesConcedesTheRestAndCannotWin(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, quitter, quitter, quitter)
		id := e.create(tournament.Plan{Format: bracket.RoundRobin})
		e.playRound(id)
		e.playRound(id)
		e.disable(id, 0)
		left, err := e.records.Organiser.WithdrawDisabled(e.Context())
		e.check(err)
		equal(e, "tournaments left", fmt.Sprint(left), "[Cup]")
		e.check(e.accounts().SetDisabled(e.Context(), e.get(id).Entrants[0].Owner, false))
		e.serve()
		done := e.finish(id)

		equal(e, "table", table(done), "1:2=4 2:3=2 3:4=2 4:1=4 ")
		equal(e, "leader before it withdrew", done.Standings(2)[0].Entrant, 0)
		equal(e, "reason", done.Ties(3)[0].Reason, bracket.OnWithdrawal)
		equal(e, "champion", done.Champion(), 1)
		equal(e, "matches", e.count("matches"), 10)
		var standings strings.Builder
		e.check(done.WriteStandings(&standings))
		equal(e, "rows marked in the export", strings.Count(standings.String(), ",true"), 1)
	})
}

func TestATieInProgressGoesWholeToTheOpponentAndAnEmptyPlaceIsConceded(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle, idle, quitter)
		id := e.create(tournament.Plan{Format: bracket.Knockout})
		e.playPair(e.get(id).Ties(1)[0]) // seed 1 leads seed 4
		e.disable(id, 0, 1, 2)
		e.pass()
		equal(e, "queued ties", e.count("tasks"), 0)
		e.serve()
		done := e.finish(id)

		equal(e, "table", table(done), "1:4=12 2:1=0 2:2=0 2:3=0 ")
		equal(e, "bracket", fmt.Sprint(done.Tree(2)), "[[0 3 1 2] [3 1] [3]]")
		var matches strings.Builder
		e.check(e.records.Tournaments.WriteMatches(e.Context(), done, &matches))
		equal(e, "lines of matches", strings.Count(matches.String(), "\n"), 3)
	})
}

func TestEveryFormatEndsWithNoChampionIfAllWithdraw(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle, idle, idle, idle)
		var ids []string
		for _, format := range []bracket.Format{bracket.RoundRobin, bracket.Swiss, bracket.Knockout} {
			ids = append(ids, e.create(tournament.Plan{Name: string(format), Format: format}))
		}
		e.disable(ids[0], 0, 1, 2, 3, 4)
		e.pass()
		e.serve()
		for _, id := range ids {
			done := e.finish(id)
			equal(e, done.Name+"'s champion", done.Champion(), bracket.Nobody)
			for _, s := range done.Standings(done.Round) {
				equal(e, done.Name+"'s ties won or drawn", s.Won+s.Drawn, 0)
			}
		}
		equal(e, "matches", e.count("matches"), 0)
	})
}

func TestALevelTieIsExtendedWhileTheRestOfItsRoundIsUnplayed(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle, idle, idle)
		id := e.create(tournament.Plan{Format: bracket.Knockout, Pairs: 1})
		for range 1 + bracket.MaxExtraPairs {
			e.playPair(e.get(id).Ties(1)[0])
			e.pass()
		}
		ties := e.get(id).Ties(1)
		equal(e, "reason", ties[0].Reason, bracket.OnSeeding)
		equal(e, "matches of the other tie", ties[1].Played, 0)
		due, err := e.db.DueTournaments(e.Context(), store.Now(), bracket.MaxExtraPairs)
		e.check(err)
		equal(e, "tournaments left to look at", len(due), 0)
	})
}

func TestOnlyASlowTeamsTiesTakeTheSlowLane(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enterAll(idle, idle, idle)
		slow := e.enter("Slow", idle)
		e.check(e.db.Write(e.Context(), func(tx *store.Tx) error { return quota.ChargeMatch(e.Context(), tx, slow, 6*quota.MatchBurst) }))
		id := e.create(tournament.Plan{Format: bracket.RoundRobin, Pairs: 3})
		for range 2 {
			equal(e, "slow ties", e.count("tasks WHERE lane = 'slow_tournament'"), 1)
			equal(e, "other ties", e.count("tasks WHERE lane = 'tournament'"), 1)
			e.playRound(id)
		}
		equal(e, "teams charged for quick matches", e.count("quotas WHERE match_cpu_paid_at > 0"), 1)
	})
}
