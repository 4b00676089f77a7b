package ladder

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

func TestOneLeaguesResultsNeverTouchAnothers(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		ctx, standings := t.Context(), l.ladder()
		early, late := l.join("early", quitter(1)), l.join("late", quitter(2))
		l.playUntil(never)
		before := must(standings.Page(ctx, wood, 0, 10))

		// In bronze their strengths are the other way round.
		l.publishIn(&game.Bronze, early, quitter(4))
		l.publishIn(&game.Bronze, late, quitter(3))
		l.playUntil(never)
		if after := must(standings.Page(ctx, wood, 0, 10)); !reflect.DeepEqual(after, before) ||
			after.Teams[0].Name != "late" {
			t.Errorf("wood was %+v, and is %+v", before, after)
		}
		if page := must(standings.Page(ctx, &game.Bronze, 0, 10)); page.Total != 2 || page.Teams[0].Name != "early" ||
			page.Teams[0].Version != 2 {
			t.Errorf("bronze is %+v", page)
		}
		if page := must(standings.Page(ctx, &game.Silver, 0, 10)); page.Total+len(page.Placing) > 0 {
			t.Errorf("silver is %+v", page)
		}
		if c := must(standings.Progress(ctx, l.team(early), &game.Bronze)).Challenges; len(c) != 1 ||
			c[0].Boss != "bronze-1" {
			t.Errorf("bronze's challenges: %+v", c)
		}
		for _, mixed := range []string{
			"pairings JOIN versions ON versions.id IN (a, b) WHERE versions.league <> pairings.league",
			"series JOIN versions ON versions.id IN (a, b) WHERE versions.league <> series.league",
			"matches JOIN series ON series.id = series_id WHERE matches.league <> series.league",
		} {
			if n := l.count("SELECT COUNT(*) FROM " + mixed); n > 0 {
				t.Errorf("%d rows of %s", n, mixed)
			}
		}
	})
}

// crowd adds placed teams that have cleared so many bosses, and still want many matches.
func (l arena) crowd(in *game.League, count, cleared int) {
	ctx := l.t.Context()
	err := l.db.Write(ctx, func(tx *store.Tx) error {
		for i := range count {
			id := fmt.Sprint(in.Name, "team", i)
			must(tx.InsertTeam(ctx, query.InsertTeamParams{ID: id, NameKey: id, KeyHash: id}))
			must(team.AddVersion(ctx, tx, id, in, team.Draft{Code: quitter(0), Hash: script.Hash(quitter(0))}, rating.Newcomer))
			err := errors.Join(tx.InsertQuota(ctx, id), tx.SetActiveVersion(ctx, id, in.Name, 1), tx.ClearBoss(ctx, id,
				in.Name, int64(cleared)))
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		l.t.Fatal(err)
	}
}

func TestACrowdedLadderLeavesAnotherItsShareOfTheQueue(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		l.crowd(wood, 200, len(bots.Of(wood)))
		l.crowd(&game.Bronze, 40, len(bots.Of(&game.Bronze)))
		must(l.raw.Exec("INSERT INTO pairings SELECT 1, id, 0, 100, 0, 100, $1, league FROM versions WHERE uncertainty > 0",
			store.Now()))
		for _, league := range l.scheduler.leagues {
			league.results.fitAfter = time.Now().Add(time.Hour) // so they stay as uncertain as newcomers
		}
		for range 3 {
			must(l.scheduler.Pass(t.Context()))
		}
		for _, in := range game.Leagues[:2] {
			if queued := l.count("SELECT COUNT(*) FROM series WHERE league = $1", in.Name); queued != backlog/2 {
				t.Errorf("%s has %d of the %d places", in.Name, queued, backlog)
			}
		}
	})
}

func TestANewBossIsChallengedByItsVeteransAFewAtATimeAndByANewVersionAtOnce(t *testing.T) {
	eachArena(t, func(t *testing.T, l arena) {
		bosses := bots.Of(wood)
		l.crowd(wood, 5, len(bosses)-1)
		must(l.raw.Exec("DELETE FROM versions WHERE owner = $1", bosses[len(bosses)-1].Key)) // as before the upgrade
		l.scheduler = must(NewScheduler(t.Context(), l.db, l.starter))
		newcomer := l.join("newcomer", quitter(0))
		l.pass()
		l.pass()
		const challenges = "SELECT COUNT(*) FROM series WHERE kind = 'boss'"
		late, awaited := l.count(challenges+" AND priority = $1", series.Routine), l.count(
			challenges+" AND sponsor = $1 AND priority = $2", newcomer, series.Awaited)
		if late != lateChallenges || awaited != 1 {
			t.Errorf("%d veterans and %d newcomers are challenging", late, awaited)
		}
		if l.playUntil(func() bool { return l.count(challenges) == 6 }); l.count(challenges) != 6 {
			t.Errorf("%d of 6 teams had their challenge", l.count(challenges))
		}
	})
}
