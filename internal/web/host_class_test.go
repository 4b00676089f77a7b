package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

// loseChallenges records finished challenges of a team's first version, oldest first. "L" is a defeat and "W" a win.
func (l league) loseChallenges(teamID, results string) {
	l.T.Helper()
	for i, result := range results {
		l.exec(`INSERT INTO series (id, kind, sponsor, a, b, secret, priority, pairs, played, a_half_points, created_at, finished_at)
			VALUES ($1, 'boss', $2, (SELECT MIN(id) FROM versions WHERE owner = $2), (SELECT id FROM versions WHERE owner = $3),
				'', 1, 3, 6, $4, $5, 1)`, store.NewID(), teamID, fmt.Sprint("wood-", i+1), map[rune]int{'L': 6, 'W': 7}[result], i)
	}
}

func TestTheClassSaysWhoIsStuckAndWhy(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		l := newLeague(t, where)
		teacher := l.Host()
		l.enrol(10, 2000, 10)
		l.exec("UPDATE team_leagues SET bosses_cleared = 2 WHERE team_id IN ('t2', 't3')")
		l.loseChallenges("t1", "LLL") // at the summit, where that is usual
		l.loseChallenges("t2", "WLLL")
		l.loseChallenges("t3", "LLWL")
		l.must(l.Accounts.SetDisabled(t.Context(), "t4", true))
		l.NewTeam("Absent")
		l.NewTeam("Broken").Save("function decide( {")
		crashing, quiet, working := l.NewTeam("猛虎"), l.NewTeam("Quiet"), l.NewTeam("Working")
		simulateAgainstBoss(crashing, "function decide(view) { if (view.tick > 3) throw 1; return []; }")
		quiet.Save(standStill)
		l.exec("UPDATE drafts SET saved_at = saved_at - $1 WHERE team_id = $2", 16*60_000, quiet.ID)
		working.Save(standStill)
		l.NewTeam("Flying").PublishIn("silver", standStill)

		const names, statuses = `<bdi>([^<]*)</bdi></a></th>`, `data-status="(\w+)"`
		page := func(query string) string { return teacher.Get("/host" + query).Expect(http.StatusOK).Body }
		wantCaptured(t, page("?show=stuck"), names, "Broken 猛虎 Team 2 Absent Quiet")
		wantCaptured(t, page("?show=stuck"), statuses, "broken forfeiting beaten not_started stalled")
		wantCaptured(t, page("?show=stuck"), `class="active">(.*?)<`, "just now just now just now never 16 min ago")
		wantCaptured(t, page(""), statuses, "broken forfeiting beaten not_started stalled unpublished "+
			strings.Repeat("playing ", 9)+"disabled")
		wantCaptured(t, page("?find=ＴＥＡＭ+1&sort=name"), names, "Team 1 Team 10")
		wantCaptured(t, page("?find=team&sort=-name"), `Team (\d+)</bdi>`, "10 9 8 7 6 5 4 3 2 1")
		wantCaptured(t, page("?find=team&sort=bosses"), `Team (\d+)</bdi>`, "2 3 1 4 5 6 7 8 9 10")
		wantCaptured(t, page("?find=team&sort=rating"), `Team (\d+)</bdi>`, "10 9 8 7 6 5 4 3 2 1")
		wantCaptured(t, page("?league=silver"), `<div>(\w+ v\d)</div>`, "Silver v1")

		crashing.Save(standStill)
		wantCaptured(t, page("?find=猛"), statuses, "unpublished")
		sheet := teacher.Get("/host/class.csv?find=team+2")
		mustSay(t, sheet, "name,id,status,stuck,last_active,draft,wood_version,wood_bosses,wood_rating,bronze_version",
			"\r\nTeam 2,t2,beaten,true,", ",1,2,2090,,,,,,\r\n")
		wantTimes(t, sheet.Body, "\r\n", 2)
	})
}

func TestEveryHostPageIsWholeInBothLanguages(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	teacher, me := arena.Host(), arena.NewTeam("Rovers")
	me.Publish(standStill)
	me.Save("function decide( {")
	home := "/host/teams/" + me.ID
	led := func(path string, fields ...string) string {
		return submit(teacher, path, fields...).Expect(http.StatusSeeOther).Header.Get("Location")
	}
	led("/host/settings", "form", "freeze", "minutes", "5")
	led("/host/settings", "form", "signup", "signup", "code", "code", "7b")
	paths := []string{
		"/host", home, led(home + "/code"), led("/host/roster/team", "name", "Cubs"), "/host/roster", "/host/settings",
		"/host/log", "/host/health", "/host/account", "/host/login",
	}
	unrendered := regexp.MustCompile(`\b(host|site|public)\.[a-z_]+\b[^-]|no value|ZgotmplZ`)
	for _, lang := range []string{"en", "zh"} {
		reader := teacher.With("Accept-Language", lang)
		pages := []servertest.Reply{submit(reader, "/host/roster/preview", "pasted", "Rovers\nLions\nlions")}
		for _, path := range paths {
			pages = append(pages, reader.Get(path))
		}
		for _, page := range pages {
			if found := unrendered.FindString(page.Expect(http.StatusOK).Body); found != "" {
				t.Errorf("%s in %s shows %q", capture(t, page, `data-page="(.*?)"`), lang, found)
			}
		}
		for status := range host.Disabled + 1 {
			id := "host.status." + status.String()
			advice := "host.advice." + status.String()
			if in := locale.Lang(lang); in.T(id) == id || status.Stuck() && in.T(advice) == advice {
				t.Errorf("%s lacks words in %s", status, lang)
			}
		}
	}
}
