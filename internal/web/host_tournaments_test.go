package web_test

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/tournament"
)

func TestThePlannerEstimatesKeepsWhatWasTypedAndCreatesOnce(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, where store.Location) {
		l := newLeague(t, where)
		l.enrol(5, 2000, 10)
		late, teacher := l.NewTeam(markupName), l.Host()
		form := url.Values{
			"ticket": {"one"}, "name": {"<b>Cup"}, "format": {"round-robin"},
			"rounds": {"hidden"}, "pairs": {"2"}, "sealed": {"on"},
			"entrants": {"chosen"}, "team": {"t2", "t4", "t5", late.ID}, "start": {"later"}, "zone": {"+08:00"},
		}
		page := teacher.Do(http.MethodPost, "/host/tournaments/new", form).Expect(http.StatusOK).Body
		wantCaptured(t, page, `id="(?:entered|match-count)">(\d+)`, "3 12")
		wantCaptured(t, page, `href="/host/teams/\w+"><bdi>(.*?)</bdi>`, markupName)

		for at, says := range map[string]string{"": "needs a date and a time", "2001-01-01T10:00": "already passed"} {
			form.Set("at", at)
			refused := teacher.Do(http.MethodPost, "/host/tournaments", form).Expect(http.StatusBadRequest)
			mustSay(t, refused, says)
			wantCaptured(t, refused.Body, `value="([^"]+)"[^>]* checked`,
				"round-robin chosen t2 t4 t5 "+late.ID+" later")
		}

		form.Set("at", "2099-05-01T14:30")
		var clicks sync.WaitGroup
		places := make([]string, 3)
		for i := range places {
			clicks.Go(func() {
				places[i] = teacher.Do(http.MethodPost, "/host/tournaments", form).Header.Get("Location")
			})
		}
		clicks.Wait()
		all, err := l.Operator.Tournaments(t.Context())
		if err != nil || len(all) != 1 || !slices.Equal(slices.Compact(places), []string{"/host/tournaments/" + all[0].ID}) {
			t.Fatalf("three clicks led to %q, and made %v, %v", places, all, err)
		}
		if made := all[0]; made.StartsAt.Format(time.RFC3339) != "2099-05-01T06:30:00Z" || !made.Sealed || !made.ByChoice {
			t.Errorf("it made %+v", made)
		}
		wantCaptured(t, teacher.Get(places[0]).Body, `href="/host/teams/\w+"><bdi>(.*?)</bdi>`, markupName)
		for range 2 {
			submit(teacher, places[0]+"/cancel").Expect(http.StatusSeeOther)
		}
		want := []string{"Ms Li: Created the sealed tournament “<b>Cup”.", "Ms Li: Cancelled the tournament “<b>Cup”."}
		if log := logged(t, l.Arena); !slices.Equal(log[1:], want) {
			t.Errorf("the log is %q", log)
		}
	})
}

func TestAHostsRefusalsNameNoFlagOrCommand(t *testing.T) {
	t.Parallel()
	teacher := newLeague(t, storetest.SQLite(t)).Host()
	for _, refused := range []struct {
		says, path string
		fields     []string
	}{
		{"1 to 50 pairs", "/host/tournaments", []string{"pairs", "51"}},
		{"1 to 100 rounds", "/host/tournaments", []string{"rounds", "many"}},
		{"already passed", "/host/tournaments", []string{"start", "later", "at", "2001-01-01T10:00", "zone", "Z"}},
		{"needs two teams", "/host/tournaments", nil},
		{"no tournament", "/host/tournaments/gone/cancel", nil},
		{"no such team", "/host/teams/gone/reset", nil},
	} {
		fields := append([]string{"name", "Cup", "format", "swiss"}, refused.fields...)
		mustSay(t, submit(teacher, refused.path, fields...), refused.says)
		for _, language := range []string{"en", "zh"} {
			page := submit(teacher.With("Accept-Language", language), refused.path, fields...).Body
			if found := regexp.MustCompile(`\W--[a-z]+|arena admin`).FindString(page); found != "" {
				t.Errorf("%s, in %s: the page says %s", refused.says, language, found)
			}
		}
	}
}

func TestAHostsPagesSpoilNothingAndItsExportsAreLogged(t *testing.T) {
	t.Parallel()
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(4, 2000, 10)
	id, path := l.found(tournament.Plan{Format: bracket.Knockout, Sealed: true})
	teacher, mine := l.Host(), "/host"+path
	submit(teacher, mine+"/reveal", "round", "1").Expect(http.StatusConflict)
	l.Tournaments = l.Tournaments.Unsealed() // for decideRounds
	l.decideRounds(id, 2, true)

	for _, lang := range []string{"en", "zh"} {
		for _, page := range []string{"/host/tournaments", mine} {
			body := teacher.Get(page + "?lang=" + lang).Expect(http.StatusOK).Body
			wantCaptured(t, body, `(Team \d|<no value>|>tournament\.\w+)`, "")
		}
	}
	teacher.Get(mine + "/projector?round=2").Expect(http.StatusBadRequest)
	teacher.Get("/api" + path + "?round=1").Expect(http.StatusBadRequest)
	wantCaptured(t, teacher.Get(mine).Body, `name="round" value="(\d)"`, "1 2")

	standings := submit(teacher, mine+"/export", "file", "standings.csv").Expect(http.StatusOK)
	mustSay(t, standings, "\n1,Team 4,")
	submit(teacher, mine+"/export", "file", "sources.zip").Expect(http.StatusOK)
	submit(teacher, mine+"/export", "file", "passwords").Expect(http.StatusBadRequest)
	for range 2 {
		submit(teacher, mine+"/reveal", "round", "1").Expect(http.StatusSeeOther)
	}
	wantCaptured(t, teacher.Get(mine+"/projector").Body, `data-round-name="(.*?)"`, "Final")
	wantCaptured(t, strings.Join(logged(t, l.Arena), "\n"), `Ms Li: (\w+ [\w ]*\w|Revealed)`,
		"Exported the standings of Exported the code of every team in Revealed")
}
