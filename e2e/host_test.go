//go:build linux

package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func TestOnlyATerminalIsShownTheLinkThatCreatesAHost(t *testing.T) {
	t.Parallel()
	where := storetest.SQLite(t)
	f := newFolder(t, where)
	piped := f.serve()
	servertest.Eventually(t, "the log names the command", func() bool {
		return strings.Contains(piped.log(), "admin host create")
	})
	piped.stop()
	if made := storetest.Count(t, storetest.Raw(t, where), "SELECT COUNT(*) FROM host_invitations"); made != 0 {
		t.Errorf("with no terminal, %d links were made", made)
	}

	f.env = append(f.env, "ARENA_TEAM_SIMULATIONS=true")
	screen, program, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer screen.Close()
	command := f.command("serve", "--addr", "127.0.0.1:0")
	command.Stdout = program
	if err := errors.Join(command.Start(), program.Close()); err != nil {
		t.Fatal(err)
	}
	defer (&process{command: command}).kill()
	defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop() // which ends the reading
	var link []string
	for lines := bufio.NewScanner(screen); link == nil && lines.Scan(); {
		link = regexp.MustCompile(`(http://\S+)/host/setup\?token=(\w+)`).FindStringSubmatch(lines.Text())
	}
	if link == nil {
		t.Fatal("the terminal was shown no link")
	}
	browser, li := servertest.Client{T: t, URL: link[1]}, host.Credentials{Name: "Ms Li", Password: "a long password"}
	form := url.Values{"token": {link[2]}, "name": {li.Name}, "password": {li.Password}}
	browser.Do(http.MethodPost, "/host/setup", form).Expect(http.StatusSeeOther)

	// A variable wins even when it is set to the default, and a flag that was left out does not.
	page := browser.AsHost(li).Get("/host/settings").Body
	if !strings.Contains(page, "ARENA_TEAM_SIMULATIONS") || strings.Contains(page, "ARENA_SIGNUP") {
		t.Errorf("the page is wrong about what was set at the start:\n%s", page)
	}
}

// term gives 2,000 teams what some weeks of lessons leave: 20 drafts, 100 simulations and 5 logins each, and in each of
// three leagues 5 versions and 5 lost challenges.
const term = `
CREATE TABLE n AS WITH RECURSIVE c(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM c WHERE i < 1999) SELECT i FROM c;
INSERT INTO teams (id, name, name_key, password_hash, key_hash, draft_hash, created_at)
    SELECT 'team' || i, '第 ' || (i * 7919 %% 2000) || ' 队', 'team ' || i, '', 'key' || i, 'draft19', 0 FROM n;
INSERT INTO quotas (team_id) SELECT id FROM teams;
INSERT INTO sources SELECT id, '%[1]s', 0, (SELECT code FROM sources WHERE hash = '%[1]s') FROM teams;
INSERT INTO drafts (team_id, hash, revision, note, diagnostics, saved_at) SELECT id, 'draft' || i, i, '', '[]', %[2]d FROM teams, n WHERE i < 20;
INSERT INTO logins SELECT id || '-' || i, id, %[2]d FROM teams, n WHERE i < 5;
INSERT INTO versions (id, owner, number, hash, note, published_at, rating, uncertainty, placed, league)
    SELECT 1000 + t.i * 15 + v.i, 'team' || t.i, v.i + 1, '%[1]s', '', 0, 1000 + t.i, 50, TRUE,
        CASE v.i / 5 WHEN 0 THEN 'wood' WHEN 1 THEN 'bronze' ELSE 'silver' END FROM n AS t, n AS v WHERE v.i < 15;
INSERT INTO team_leagues SELECT owner, league, number, id %% 6 FROM versions WHERE id >= 1000 AND number %% 5 = 0;
INSERT INTO series (id, kind, sponsor, a, b, secret, priority, pairs, played, created_at, finished_at, league)
    SELECT 's' || id, 'boss', owner, id, 1, '', 1, 3, 6, number, 1, league FROM versions WHERE id >= 1000;
INSERT INTO matches SELECT id || '-' || i, 'simulation', '', 0, id, 'home', '', 'wood', 1, '', id, 0, '%[1]s', 2, '',
    'wood-1', 0, '%[1]s', 1, '', 'home', '[{"possession":0.5},{"possession":0.5}]', '[null,null]', '', %[2]d - i, 'null', 0, 0
    FROM n, teams WHERE i < 100;
DROP TABLE n;
`

func BenchmarkTheHostsViewOfTwoThousandTeams(b *testing.B) {
	for name, empty := range map[string]func(testing.TB) store.Location{"sqlite": storetest.SQLite, "postgres": storetest.Postgres} {
		b.Run(name, func(b *testing.B) {
			where := empty(b)
			f := newFolder(b, where)
			li := runJSON[host.Credentials](f, "admin", "host", "create", "Ms Li")
			f.serve().stop() // which stores the bosses
			statements := fmt.Sprintf(term, script.Hash(bots.Of(game.Lowest())[0].Source), store.Now())
			if where.URL != "" {
				statements += "ANALYZE;" // as PostgreSQL would have, over the weeks
			}
			if _, err := storetest.Raw(b, where).Exec(statements); err != nil {
				b.Fatal(err)
			}
			teacher := f.serve().AsHost(li)
			defer watchSteal(b)()
			timePages(b, teacher, 40, map[string]string{
				"class": "/host", "by-rating": "/host?sort=-rating&page=8",
				"search": "/host?find=123", "csv": "/host/class.csv",
			})
			b.ReportMetric(float64(strings.Count(teacher.Get("/host/class.csv").Body, "\n")-1), "teams")
		})
	}
}
