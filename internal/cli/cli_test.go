package cli

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
)

// outcome is what a command line did.
type outcome struct {
	t              *testing.T
	code           int
	stdout, stderr string
}

func command(t *testing.T, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	code := Main(append([]string{"--lang", "en"}, args...), &stdout, &stderr)
	return outcome{t, code, stdout.String(), stderr.String()}
}

func (o outcome) prints(code int, wanted ...string) outcome {
	o.t.Helper()
	for _, text := range append(wanted, "") {
		if all := o.stdout + o.stderr; o.code != code || !strings.Contains(all, text) || strings.Contains(all, "<no value>") {
			o.t.Fatalf("exit %d, want %d with %q:\n%s", o.code, code, text, all)
		}
	}
	return o
}

func printed[T any](o outcome) (value T) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &value); err != nil {
		o.t.Fatalf("%v:\n%s%s", err, o.stdout, o.stderr)
	}
	return value
}

func scratchFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPlayExplainsAForfeitAndKeepsTheBotsTextAwayFromTheTerminal(t *testing.T) {
	bot := scratchFile(t, "bot.js",
		"function decide(view) {\n  console.log('\\x1b[2J\\u009b');\n  if (view.tick == 3) view.ball.oops.x;\n}\n")
	played := command(t, "play", bot, "wood-1", "--seed", "aa").prints(0, "wins by forfeit", "bot.js:3:",
		"forfeit at tick 3", "view.ball.oops.x", "no orders array", `\x1b[2J`)
	if strings.ContainsAny(played.stdout, "\x1b\u009b") {
		t.Error("a control character was printed")
	}
	command(t, "play", bot, "wood-1", "--lang", "zh").prints(0, "第 3 回合被判负", "控球率")

	first := command(t, "play", bot, "tutorial", "--seed", "7", "--json").prints(0)
	m := printed[apitypes.Match](first)
	if m.Kind != "local" || m.Bots.Home.Error.View.Tick != 3 || m.Bots.Away.Ops.Total == 0 {
		t.Errorf("got %+v", m)
	}
	if again := command(t, "play", bot, "tutorial", "--seed", "7", "--json"); again.stdout != first.stdout {
		t.Error("the same seed printed something else")
	}
}

func TestAFileThatCannotBePlayedIsNamedWithTheCause(t *testing.T) {
	for cause, name := range map[string]string{
		"wood-1..wood-": "wood-99", "directory": t.TempDir(),
		"UTF-8": scratchFile(t, "gbk.js", "// \xc7\xf2"),
		"32768": scratchFile(t, "large.js", strings.Repeat(" ", 32769)),
	} {
		if o := command(t, "play", name, "tutorial", "--json").prints(1, name, cause); o.stdout != "" {
			t.Errorf("stdout has %q", o.stdout)
		}
		command(t, "check", name).prints(1, cause)
	}
	verdict := printed[apitypes.Check](command(t, "check", scratchFile(t, "a.js", "\nlet a；"), "--json").prints(1))
	if verdict.OK || verdict.Diagnostics[0].Line != 2 {
		t.Errorf("got %+v", verdict)
	}
	command(t, "check", "wood-6", "--json").prints(0, `{"ok":true,"diagnostics":[]}`)
}

func TestCompareGivesOneAnswerForAnyNumberOfWorkers(t *testing.T) {
	args := []string{
		"compare", "tutorial", "wood-3", "--vs", "wood-1", "--vs", "wood-2", "--pairs", "4", "--seed", "aa",
	}
	one := command(t, append(args, "--json", "--workers", "1")...).
		prints(0, `"verdict":"worse"`, `"pairs":8,"matches":32`)
	if five := command(t, append(args, "--json", "--workers", "5")...); five.stdout != one.stdout {
		t.Errorf("one worker: %s\nfive: %s", one.stdout, five.stdout)
	}
	worst := printed[apitypes.Comparison](one).WorstLosses[0]
	text := command(t, args...).prints(0, "tutorial is worse than wood-3").stdout
	suggested := strings.Fields(regexp.MustCompile(`arena play .*`).FindString(text))
	m := printed[apitypes.Match](command(t, append(suggested[1:], "--json")...))
	if max(m.Score.Home, m.Score.Away) != worst.Score.Opp || m.Seed != worst.Seed {
		t.Errorf("%v gives %v, want %+v", suggested, m.Score, worst)
	}
	command(t, "compare", "tutorial", "wood-1", "--pairs", "0").prints(1, "--pairs")
}

func TestTheOperatorManagesTeamsWhileTheServerRuns(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		admin := func(args ...string) outcome {
			return command(t, append(append([]string{"admin", "team"}, args...), "--data", arena.Data.Dir,
				"--db", arena.Data.URL)...)
		}
		me := arena.As(printed[team.Credentials](admin("create", "Lions", "--json")))
		owner := me.Owner()
		admin("create", "LIONS").prints(1, "taken")
		admin("rename", "lions", "雄狮").prints(0, "雄狮")
		admin("disable", me.ID).prints(0, "disabled")
		me.Get("/api/agent/team").Refusal(http.StatusUnauthorized, "unauthorized")
		admin("enable", "雄狮").prints(0)
		admin("reset", "Lions").prints(1, "admin team list")

		fresh := arena.As(printed[team.Credentials](admin("reset", "雄狮", "--json")))
		me.Get("/api/agent/team").Refusal(http.StatusUnauthorized, "unauthorized")
		isIn := func(c servertest.Client) bool {
			return c.Do(http.MethodPost, "/team/key/reset", nil).Status == http.StatusOK
		}
		if fresh.Status().Name != "雄狮" || isIn(owner) || !isIn(fresh.Owner()) {
			t.Error("the reset did not replace the login")
		}
	})
}

func TestARosterIsImportedWholeOrNotAtAll(t *testing.T) {
	arena := servertest.Start(t)
	importing := func(content string, flags ...string) outcome {
		return command(t, append([]string{"admin", "team", "import", scratchFile(t, "roster.csv", content), "--data", arena.Data.Dir}, flags...)...)
	}
	importing("Class 3\n\nname\nLions\n\nCubs\n lions \n").prints(1, "Row 7", "row 4", "No team was created")
	importing("name\nLions\n"+strings.Repeat("x", 61)+"\n").prints(1, "Row 3", "60 characters")
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String("学号;队名\r\n1;猛虎\r\n2;=1+1\r\n")
	importing(gbk).prints(1, "--encoding gbk")
	command(t, "admin", "team", "list", "--json", "--data", arena.Data.Dir).prints(0, `{"teams":[]}`)

	rows, err := csv.NewReader(strings.NewReader(importing(gbk, "--encoding", "gbk").prints(0).stdout)).ReadAll()
	if err != nil || len(rows) != 3 || strings.Join(rows[0], ",") != "\uFEFFname,password,key" ||
		rows[2][0] != "'=1+1" {
		t.Fatalf("%q, %v", rows, err)
	}
	me := arena.As(team.Credentials{Name: rows[1][0], Password: rows[1][1], Key: rows[1][2]})
	if me.Owner(); me.Status().Name != "猛虎" {
		t.Errorf("the first team is %q", me.Status().Name)
	}
	importing("name\nOwls\n猛虎\n").prints(1, "Row 3", "taken")
}

func TestVerifyTellsATrueRecordFromAnAlteredOneAndRepeatsATimeout(t *testing.T) {
	arena := servertest.Start(t)
	stall := `function decide(view) { if (view.tick == 40) { const a = "a".repeat(2e6), b = "a".repeat(2e6); for (;;) a === b } return [] }`
	request := apitypes.SimulateRequest{Opponent: &apitypes.Opponent{Kind: "boss", Key: "wood-1"}, Code: &stall}
	sim := servertest.Decode[apitypes.Simulation](arena.NewTeam("Lions").Do(http.MethodPost,
		"/api/agent/simulate", request))
	if sim.Forfeits.Me.Reason != "timeout" {
		t.Fatalf("the forfeit is %+v", sim.Forfeits.Me)
	}
	backup, restored := filepath.Join(t.TempDir(), "backup.db"), filepath.Join(t.TempDir(), "restored")
	command(t, "admin", "backup", backup, "--data", arena.Data.Dir).prints(0)
	command(t, "verify", sim.MatchID, "--data", restored).prints(1, "no database")
	command(t, "admin", "restore", backup, "--data", restored).prints(0)
	command(t, "verify", sim.MatchID, "--data", restored).prints(0, "identical")

	if _, err := storetest.Raw(t, arena.Data).Exec("UPDATE matches SET seed = 'another'"); err != nil {
		t.Fatal(err)
	}
	command(t, "verify", sim.MatchID, "--data", arena.Data.Dir, "--json").prints(1, `"identical":false`)
}

func TestServeRefusesSettingsThatCannotWork(t *testing.T) {
	for says, flags := range map[string][]string{
		"join code": {"--signup", "code"}, "no path": {"--public-url", "https://example.org/arena"},
		"--workers": {"--workers", "0"}, "--keep-replay-days": {"--keep-replay-days", "0"},
		"--addr": {"--addr", strings.TrimPrefix(servertest.Start(t).URL, "http://")},
	} {
		command(t, append([]string{"serve", "--data", t.TempDir()}, flags...)...).prints(1, says)
	}
}

func TestAStartTimeIsLocalUnlessItSaysOtherwise(t *testing.T) {
	now := time.Date(2030, 5, 1, 9, 0, 0, 0, time.FixedZone("CST", 8*3600))
	for _, text := range []string{"14:30", "2030-05-01 14:30", "2030-05-01T14:30", "2030-05-01T06:30:00Z"} {
		if at, err := parseTime(text, now); err != nil || at.Sub(now) != 330*time.Minute {
			t.Errorf("%s is %v, %v", text, at, err)
		}
	}
	if _, err := parseTime("01/05/2030", now); err == nil {
		t.Error("an ambiguous date was taken")
	}
}
