package web_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func configure(teacher servertest.Client, form string, fields ...string) servertest.Reply {
	teacher.T.Helper()
	return submit(teacher, "/host/settings", append(fields, "form", form)...)
}

func TestSettingsHoldAtOnceOnEveryServerUnlessItsFlagWins(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		start := func(flags settings.Flags) *servertest.Arena {
			return servertest.Start(t, withoutOfficialMatches, func(c *server.Config) {
				c.Data, c.Flags = where, flags
			})
		}
		first, second := start(settings.Flags{}), start(settings.Flags{})
		flagged := start(settings.Flags{SignUp: settings.SignUpOpen, TeamSimulations: new(true)})
		teacher, me, rival := first.Host(), second.NewTeam("Rovers"), second.NewTeam("Rival")
		rival.Publish(standStill)
		signUp := func(on *servertest.Arena, name, code string) servertest.Reply {
			return submit(on.Client, "/signup", "name", name, "password", "a long password", "code", code)
		}

		configure(teacher, "name", "name", markupName).Expect(http.StatusSeeOther)
		configure(teacher, "notice", "notice", "<b>Lunch</b>\r\nat 12").Expect(http.StatusSeeOther)
		for _, path := range []string{"/", "/ladder", "/nowhere", "/announcements"} {
			wantTimes(t, second.Get(path).Body, "&lt;b&gt;Lunch&lt;/b&gt;\nat 12", 1)
			wantTimes(t, second.Get(path).Body, "<img src=x", 0)
		}
		mustSay(t, second.Get("/ladder"), markupName+"</title>")
		mustSay(t, configure(teacher, "notice", "notice", strings.Repeat("长", 501)).Expect(http.StatusBadRequest),
			"长长</textarea>")

		configure(teacher, "signup", "signup", "code", "code", " ").Expect(http.StatusBadRequest)
		configure(teacher, "signup", "signup", "code", "code", "Class 7").Expect(http.StatusSeeOther)
		signUp(second, "Cubs", "").Expect(http.StatusForbidden)
		signUp(second, "Cubs", "class 7").Expect(http.StatusOK)
		configure(teacher, "signup", "signup", "closed").Expect(http.StatusSeeOther)
		signUp(second, "Lions", "Class 7").Expect(http.StatusForbidden)
		signUp(flagged, "Lions", "").Expect(http.StatusOK)

		configure(teacher, "rivals").Expect(http.StatusSeeOther)
		against := apitypes.SimulateRequest{Opponent: &apitypes.Opponent{Kind: "team", TeamID: rival.ID}}
		me.Do(http.MethodPost, "/api/agent/simulate", against).Refusal(http.StatusForbidden, "forbidden")
		flagged.As(me.Credentials).Do(http.MethodPost, "/api/agent/simulate", against).Expect(http.StatusOK)

		wantTimes(t, teacher.Get("/host/settings").Body, "by-flag", 0)
		teacher.URL = flagged.URL
		wantTimes(t, teacher.Get("/host/settings").Body, "by-flag", 2)
		mustSay(t, configure(teacher, "signup", "signup", "closed").Expect(http.StatusConflict), "--signup")
		configure(teacher, "rivals", "rivals", "on").Expect(http.StatusConflict)
		wantLog(t, first, 1, "Ms Li: Named the arena “"+markupName+"”.",
			"Ms Li: Put up the notice “<b>Lunch</b> at 12”.",
			"Ms Li: Made sign-up need a join code.", "Ms Li: Closed sign-up.", "Ms Li: Stopped test matches against rivals.")
	})
}

func TestAFreezeCountsDownAndThenStopsPublishingAndRollBacks(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	teacher, me := arena.Host(), arena.NewTeam("Rovers")
	owner := me.Owner()
	me.Publish(standStill)
	for _, bad := range [][]string{{"minutes", "-5"}, {"minutes", "99999999999"}, {"minutes", ""}, {"at", "2020-01-01T10:00:00Z"}} {
		configure(teacher, "freeze", bad...).Expect(http.StatusBadRequest)
	}
	countdown := url.Values{"form": {"freeze"}, "minutes": {"10"}, "ticket": {"once"}}
	sendThrice(t, teacher, "/host/settings", countdown)
	if left, _ := strconv.Atoi(capture(t, owner.Get("/team"), `data-ms-left="(\d+)"`)); left > 600_000 || left < 300_000 {
		t.Errorf("%d ms are left", left)
	}
	me.Publish(chaseBall)

	configure(teacher, "freeze", "minutes", "0").Expect(http.StatusSeeOther)
	teacher.Do(http.MethodPost, "/host/settings", countdown).Expect(http.StatusSeeOther) // an old tab, reloaded
	late := me.Save(chaseBall + "// too late")
	mustSay(t, submit(owner, "/team/publish", "hash", late, "league", "bronze").Expect(http.StatusForbidden),
		"Publishing is frozen")
	submit(owner, "/team/rollback", "version", "1").Expect(http.StatusForbidden)
	mustNotSay(t, owner.Get("/team/review/"+late), `id="publish"`)
	if status := me.Status(); *status.ActiveVersion != 2 || len(status.Versions) != 2 {
		t.Errorf("during the freeze the team became %+v", status)
	}

	configure(teacher, "freeze", "lift", "yes").Expect(http.StatusSeeOther)
	submit(owner, "/team/rollback", "version", "1").Expect(http.StatusSeeOther)
	mustNotSay(t, owner.Get("/team"), "frozen")
	wantLog(t, arena, 1, "Ms Li: Set publishing to freeze in 10 min.",
		"Ms Li: Froze publishing.", "Ms Li: Lifted the freeze.")
}

func TestTheServersPageShowsTroubleAndGivesABackupThatRestores(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		l := newLeague(t, where)
		teacher, me := l.Host(), l.NewTeam("Rovers")
		mustNotSay(t, teacher.Get("/host/health").Expect(http.StatusOK), `id="unattended"`, "request failed")
		l.exec("INSERT INTO tasks VALUES ('old', 'compare', 'compare', 1, 1, 0)")
		l.exec("UPDATE drafts SET diagnostics = 'damaged'")
		for range 2 {
			me.Get("/api/agent/draft").Expect(http.StatusInternalServerError)
		}
		page := teacher.Get("/host/health")
		mustSay(t, page, `id="unattended"`, "Comparisons</dt><dd>1<", "read a draft's diagnostics", "×2")

		backup := submit(teacher, "/host/backup")
		if where.URL != "" {
			mustSay(t, page, "pg_dump")
			mustSay(t, backup.Expect(http.StatusBadRequest), "pg_dump")
			return
		}
		file, restored := filepath.Join(t.TempDir(), "backup.db"), storetest.SQLite(t)
		l.must(os.WriteFile(file, []byte(backup.Expect(http.StatusOK).Body), 0o600))
		l.must(store.Restore(t.Context(), file, restored.Dir))
		_, err := servertest.Records(t, restored).Teams.ByKey(t.Context(), me.Key)
		l.must(err)
		wantLog(t, l.Arena, 1, "Ms Li: Took a backup.")
		servertest.Eventually(t, "the copy is removed", func() bool {
			_, err := os.Stat(filepath.Join(where.Dir, ".arena-download"))
			return os.IsNotExist(err)
		})
	})
}
