package cli

import (
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
)

func TestAdminCommandsManageHostsAndShareTheirLog(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		admin := func(args ...string) outcome {
			return command(t, slices.Concat([]string{"admin"}, args, []string{"--data", arena.Data.Dir, "--db", arena.Data.URL})...)
		}
		li := printed[host.Credentials](admin("host", "create", "李老师", "--json"))
		admin("host", "create", " 李老师").prints(1, "already a host")
		before := arena.AsHost(li)
		teacher := arena.AsHost(printed[host.Credentials](admin("host", "reset", "李老师", "--json")))
		before.Get("/host").Expect(http.StatusSeeOther)

		lions := arena.As(printed[team.Credentials](admin("team", "create", "Lions", "--json")))
		lions.Password = printed[team.Credentials](admin("team", "reset", "Lions", "--keep-key", "--json")).Password
		lions.Owner()
		teacher.Do(http.MethodPost, "/host/teams/"+lions.Status().ID+"/rename", url.Values{"name": {"Cubs"}})

		admin("settings", "--name", "Cup", "--join-code", "7b", "--no-team-simulations", "--freeze", "now").
			prints(0, "Cup")
		admin("settings", "--notice", "Lunch", "--freeze", "2001-01-01 10:00").prints(1, "must begin now")
		now := printed[settings.Settings](admin("settings", "--name", "", "--json"))
		want := settings.Settings{SignUp: settings.SignUpByCode, JoinCode: "7b", FreezeAt: now.FreezeAt}
		if now != want || !now.Frozen() {
			t.Errorf("the settings are %+v", now)
		}
		admin("settings", "--freeze", "off").prints(0)

		admin("host", "list").prints(0, "李老师")
		admin("host", "remove", "Mr Wu").prints(1, "no host called")
		admin("host", "remove", "李老师").prints(0)
		teacher.Get("/host").Expect(http.StatusSeeOther)
		log := admin("log").prints(0, "command line  Created “Lions”.", "李老师        Renamed “Lions” to “Cubs”.",
			"Reset the password of “Lions”.", "Reset the password of the host", "Lifted the freeze.", "Removed the host")
		if strings.Contains(log.stdout, "7b") || strings.Contains(log.stdout, "Lunch") {
			t.Errorf("the log has a secret, or a change that was refused:\n%s", log.stdout)
		}
	})
}

func TestABackupIsLoggedButMigratesNothing(t *testing.T) {
	where := storetest.SQLite(t)
	storetest.Open(t, where).Close()
	raw := storetest.Raw(t, where)
	backUp := func() {
		// Opening the older database would run its later migrations again, and say that they failed.
		if o := command(t, "admin", "backup", filepath.Join(t.TempDir(), "b.db"), "--data", where.Dir); o.prints(0).stderr != "" {
			t.Error(o.stderr)
		}
	}
	backUp()
	if _, err := raw.Exec("DELETE FROM goose_db_version WHERE version_id > 5"); err != nil {
		t.Fatal(err)
	}
	backUp()
	if storetest.Count(t, raw, "SELECT COUNT(*) FROM host_actions") != 1 {
		t.Error("only the first backup should be in the log")
	}
}
