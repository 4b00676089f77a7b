package tournament_test

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/cli"
)

// command runs arena admin tournament, and returns all that it prints.
func (e event) command(wantCode int, args ...string) string {
	e.Helper()
	where := "--db=" + e.where.URL
	if e.where.URL == "" {
		where = "--data=" + e.where.Dir
	}
	var out strings.Builder
	if code := cli.Main(append(append([]string{"--lang=en", "admin", "tournament"}, args...), where), &out, &out); code != wantCode {
		e.Fatalf("%v exits with %d: %s", args, code, &out)
	}
	return out.String()
}

func (e event) says(output, want string) {
	e.Helper()
	if !strings.Contains(output, want) {
		e.Errorf("want %q in:\n%s", want, output)
	}
}

func (e event) sheet(args ...string) [][]string {
	e.Helper()
	text, marked := strings.CutPrefix(e.command(0, args...), "\uFEFF")
	equal(e, "byte-order mark", marked, true)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	e.check(err)
	return rows
}

func TestExportsKeepNamesAsTextAndFileNamesPlain(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enter("猛虎队, \"一班\"", idle+" // 甲")
		e.enter("=1+1", quitter)
		e.enter(`../a\b:c`, quitter)
		var created apitypes.Tournament
		e.check(json.Unmarshal([]byte(e.command(0, "create", "春季杯", "--format", "round-robin", "--json")), &created))
		e.serve()
		e.finish(created.ID)
		e.says(e.command(0, "show", "春季杯"), "猛虎队")

		standings := e.sheet("export", "春季杯")
		equal(e, "rows", len(standings), 4)
		equal(e, "winner", strings.Join(standings[1][:5], "|"), `1|猛虎队, "一班"|1|1|4`)
		equal(e, "formula", standings[2][1], "'=1+1")

		matches := e.sheet("export", created.ID, "--matches")
		equal(e, "rows", len(matches), 7)
		equal(e, "last match", strings.Join(matches[6][:3], "|"), `3|'=1+1|猛虎队, "一班"`)
		equal(e, "its winner and forfeits", strings.Join(matches[6][5:8], "|"), `猛虎队, "一班"|exception|`)

		path := filepath.Join(e.TempDir(), "sources.zip")
		e.command(0, "export", "春季杯", "--sources", "--out", path)
		e.says(e.command(1, "export", "春季杯", "--out", path), "sources.zip")
		sources, err := zip.OpenReader(path)
		e.check(err)
		defer sources.Close()
		names, err := fs.Glob(sources, "*")
		e.check(err)
		equal(e, "files", strings.Join(names, " "), "001-猛虎队___一班_-v1.js 002-_1_1-v1.js 003-___a_b_c-v1.js")
		equal(e, "names are marked as UTF-8", sources.File[0].NonUTF8, false)
		code, err := fs.ReadFile(sources, names[0])
		e.check(err)
		equal(e, "code", string(code), idle+" // 甲")
	})
}

func TestCommandsScheduleListAndCancelAndExplainMistakes(t *testing.T) {
	eachEvent(t, func(e event) {
		e.says(e.command(0, "create", "Final", "--format", "knockout", "--at", "2099-05-01 14:30"), "2099-05-01 14:30")
		e.says(e.command(0, "list"), "Scheduled")
		e.says(e.command(1, "export", "final"), "has not started")
		e.says(e.command(1, "show", "Final", "--round", "1"), "round")
		e.says(e.command(1, "show", "Semi"), `no tournament "Semi"`)
		e.says(e.command(1, "create", "Semi", "--format", "swiss", "--at", "tomorrow"), "tomorrow")
		e.says(e.command(1, "create", "Semi", "--format", "swiss", "--at", "2001-01-01T00:00:00Z"), "already passed")
		e.says(e.command(0, "cancel", "Final"), "Cancelled")
	})
}

func TestExportingAnUnfinishedTournamentWarns(t *testing.T) {
	eachEvent(t, func(e event) {
		e.enter("One", idle)
		e.enter("Two", quitter)
		e.command(0, "create", "Cup", "--format", "swiss")
		e.says(e.command(0, "export", "Cup"), `"Cup" is still running, so these are not its final results. The standings count 0 of its 1 rounds.`)
		e.command(0, "cancel", "Cup")
		e.says(e.command(0, "export", "Cup", "--matches"), `"Cup" was cancelled`)
	})
}
