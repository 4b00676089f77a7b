package cli

import (
	"bytes"
	"encoding/csv"
	"net/http"
	"net/url"
	"os"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"

	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/team"
)

func teamCommand(arena *servertest.Arena, args ...string) []string {
	return append(append([]string{"admin", "team"}, args...), "--data", arena.Data.Dir, "--db", arena.Data.URL)
}

func readLogins(t *testing.T, path string) (logins []team.Credentials) {
	t.Helper()
	text, _ := os.ReadFile(path)
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s holds %q: %v", path, text, err)
	}
	for _, row := range rows[1:] {
		logins = append(logins, team.Credentials{Name: row[0], Password: row[1], Key: row[2]})
	}
	return logins
}

func TestALateTeamIsAddedAndNoPasswordIsLost(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		t.Chdir(t.TempDir())
		importing := func(flags ...string) outcome {
			return command(t, teamCommand(arena, append([]string{"import", "roster.csv"}, flags...)...)...)
		}
		putFile(t, "roster.csv", "name,class\nLions,3\n")
		if o := importing("--out", "teams.csv").prints(0, "Teams created: 1", "ignored: class."); o.stdout != "" {
			t.Errorf("it also printed %q", o.stdout)
		}
		putFile(t, "roster.csv", "name\nLions\nOwls\n")
		importing("--out", "late.csv").prints(1, "Row 2", "--skip-existing", "No team was created")
		importing("--out", "teams.csv", "--skip-existing").prints(1, "already exists", "No team was created")
		importing("--out", "late.csv", "--skip-existing").prints(0, "Teams created: 1", "left as they are: 1")
		importing("--out", "late.csv", "--skip-existing", "--json").prints(0, "[]", "left as they are: 2")

		for file, name := range map[string]string{"teams.csv": "Lions", "late.csv": "Owls"} {
			logins := readLogins(t, file)
			me := arena.As(logins[0])
			if me.Owner(); len(logins) != 1 || me.Status().Name != name {
				t.Errorf("%s holds %v", file, logins)
			}
		}
	})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestNoSecretChangesUnlessItCouldBeShown(t *testing.T) {
	arena := servertest.Start(t)
	lions, roster := arena.NewTeam("Lions"), scratchFile(t, "roster.csv", "name\nOwls\n")
	for _, args := range [][]string{{"import", roster}, {"create", "Cubs"}, {"reset", "Lions"}, {"list"}} {
		for _, format := range []string{"--json", "--json=false"} {
			var stderr bytes.Buffer
			code := Main(append(teamCommand(arena, args...), format, "--lang", "en"), fullDisk{}, &stderr)
			outcome{t, code, "", stderr.String()}.prints(1, "could not be written")
		}
	}
	command(t, teamCommand(arena, "import", roster, "--out", roster+"/teams.csv")...).prints(1, "No team was created")
	if teams, err := arena.Accounts.List(t.Context()); err != nil || len(teams) != 1 {
		t.Errorf("the teams are %v, %v", teams, err)
	}
	lions.Owner()
	lions.Status()
}

func TestLoginsMoveToAnotherServerOnlyWhenAskedAndSurviveBeingCopied(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "roster.csv", "队名,密码\n-=Ninjas=-,\nO’Brien,@School 2030\n")
	command(t, "admin", "team", "import", "roster.csv", "--keep-credentials", "--out", "teams.csv", "--data", "first").
		prints(0)
	command(t, "admin", "team", "import", "teams.csv", "--data", "second").
		prints(0, "ignored: password, key.", "--keep-credentials")

	arena := servertest.Start(t)
	logins := readLogins(t, "teams.csv")
	for says, roster := range map[string]string{
		"needs a column": "name\nA\n", "mean the same": "name,key,密钥\nA,,\n",
		"Row 2: A key is": "name,key\nA,secret\n", "Row 2: A password": "name,password\nA,short\n",
		"Row 3: Another team": "name,key\nA," + logins[0].Key + "\nB," + logins[0].Key,
		"repeats":             "name,key\nO'Neil,\nO’Neil,\n",
	} {
		command(t, teamCommand(arena, "import", scratchFile(t, "bad.csv", roster), "--keep-credentials")...).
			prints(1, says, "No team was created")
	}
	command(t, teamCommand(arena, "import", "teams.csv", "--keep-credentials")...).prints(0)
	if name := arena.As(logins[0]).Status().Name; name != "-=Ninjas=-" || logins[0].Name != "'-=Ninjas=-" {
		t.Errorf("the key of %q opens %q", logins[0].Name, name)
	}
	generated := logins[0].Password
	for typed, want := range map[[2]string]int{
		{logins[0].Name, generated + " "}:                     http.StatusSeeOther,
		{"—=ninjas=—", "\u3000" + strings.ToUpper(generated)}: http.StatusSeeOther,
		{logins[1].Name, logins[1].Password}:                  http.StatusSeeOther,
		{"O'Brien", "@School 2030 "}:                          http.StatusSeeOther,
		{"O'Brien", "@school 2030"}:                           http.StatusUnauthorized,
		{"O'Brien", generated}:                                http.StatusUnauthorized,
	} {
		if got := arena.Do(http.MethodPost, "/login", url.Values{"name": {typed[0]}, "password": {typed[1]}}).Status; got != want {
			t.Errorf("%q gets %d", typed, got)
		}
	}
	command(t, teamCommand(arena, "create", "O'Brien")...).prints(1, "taken")
	command(t, teamCommand(arena, "rename", "o'brien", "O'Brien")...).prints(0)
}

func TestAnEmptyVariableLeavesTheDefault(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"ARENA_DATA", "ARENA_DB", "ARENA_ADDR", "ARENA_WORKERS", "ARENA_TEAM_SIMULATIONS", "ARENA_LOG_LEVEL"} {
		t.Setenv(name, "")
	}
	command(t, "admin", "team", "list").prints(1, "arena-data")
	command(t, "serve", "--keep-replay-days", "0").prints(1, "--keep-replay-days") // it is checked after --addr
	command(t, "serve", "--addr", "").prints(1, "--addr is empty")
}

func TestABuildIsNamedAfterItsCommit(t *testing.T) {
	commit := debug.BuildSetting{Key: "vcs.revision", Value: "0123456789abcdef0123"}
	for want, build := range map[string]debug.BuildInfo{
		"0123456789ab":       {Settings: []debug.BuildSetting{commit}},
		"0123456789ab-dirty": {Settings: []debug.BuildSetting{commit, {Key: "vcs.modified", Value: "true"}}},
		"v1.2.0":             {Main: debug.Module{Version: "v1.2.0"}},
		"dev":                {Main: debug.Module{Version: "(devel)"}},
	} {
		if got := nameBuild(&build); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
