//go:build linux

package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
)

var writeFixture = flag.String("write-fixture", "", "the name of a new database to make in testdata")

// fixtureFlags keep the fixture's links the same, and its matches from being pruned as it ages.
var fixtureFlags = []string{
	"--public-url", "http://arena.test", "--keep-simulation-days", "36500", "--keep-replay-days", "36500",
}

// expectation is what the release that made a database said of it.
type expectation struct {
	Team    team.Credentials
	Matches []string
	Replies map[string]any // by path
}

func TestFixturesFromEveryReleaseOpenWhole(t *testing.T) {
	t.Parallel()
	backups, _ := filepath.Glob("testdata/*.db.gz")
	if len(backups) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, backup := range backups {
		storetest.Each(t, func(t *testing.T, where store.Location) { checkFixture(t, backup, where) })
	}
}

func checkFixture(t *testing.T, backup string, where store.Location) {
	var want expectation
	text, err := os.ReadFile(strings.TrimSuffix(backup, ".db.gz") + ".json")
	if err == nil {
		err = json.Unmarshal(text, &want)
	}
	if err != nil {
		t.Fatal(err)
	}
	f, untouched := newFolder(t, where), newFolder(t, store.Location{})
	untouched.write("arena.db", gunzip(t, backup))
	old := storetest.Raw(t, store.Location{Dir: untouched.dir})
	if where.URL == "" {
		f.run("admin", "restore", filepath.Join(untouched.dir, "arena.db"))
	} else {
		storetest.CopyAsItWas(t, old, where)
	}
	restoredAt := store.Now()

	// A command migrates it and plays nothing, so ratings and progress can be compared before they move on.
	teams := runJSON[struct {
		Teams []struct {
			ID                           string
			ActiveVersion, BossesCleared int
		}
	}](f, "admin", "team", "list").Teams
	raw := storetest.Raw(t, where)
	for _, table := range []string{
		"versions", "pairings", "rating_points", "series", "matches", "replays", "tournaments", "entrants", "ties",
	} {
		if then, now := storetest.Rows(t, old, table), storetest.Rows(t, raw, table); !storetest.Keeps(now, then) {
			t.Errorf("%s: %s has changed", backup, table)
		}
	}
	for _, row := range storetest.Rows(t, old, "teams") {
		for _, listed := range teams {
			if was, wasInTeams := row["active_version"]; wasInTeams && listed.ID == row["id"] &&
				(fmt.Sprint(listed.ActiveVersion) != was || fmt.Sprint(listed.BossesCleared) != row["bosses_cleared"]) {
				t.Errorf("%s: a team that was %v is %+v", backup, row, listed)
			}
		}
	}

	me := f.serve(fixtureFlags...).As(want.Team)
	me.Owner().Get("/team").Expect(http.StatusOK)
	for path, then := range want.Replies {
		if lost := firstLoss(path, then, servertest.Decode[any](me.Get(path))); lost != "" {
			t.Errorf("%s: %s", backup, lost)
		}
	}
	for _, id := range want.Matches {
		f.run("verify", id) // whatever the engine is now: a released league is frozen
	}
	servertest.Eventually(t, "the series that were queued have been played", func() bool {
		return storetest.Count(t, raw, "SELECT COUNT(*) FROM series WHERE finished_at = 0 AND created_at < $1", restoredAt) == 0
	})
}

// firstLoss finds something in an old reply that a new one lacks. Fields may be added, and messages reworded.
func firstLoss(at string, then, now any) string {
	switch then := then.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range then {
			current, present := object[key]
			text, _ := current.(string)
			if key == "message" && strings.Contains(text, " ") && !strings.Contains(text, "<no value>") {
				continue
			}
			if !present {
				return at + "." + key + " is gone"
			}
			if lost := firstLoss(at+"."+key, value, current); lost != "" {
				return lost
			}
		}
	case []any:
		list, _ := now.([]any)
		if len(list) != len(then) {
			return fmt.Sprintf("%s had %d items, and has %d", at, len(then), len(list))
		}
		for i := range then {
			if lost := firstLoss(fmt.Sprintf("%s[%d]", at, i), then[i], list[i]); lost != "" {
				return lost
			}
		}
	default:
		if then != now {
			return fmt.Sprintf("%s was %v, and is %v", at, then, now)
		}
	}
	return ""
}

// This always runs, so that a table added without a row here is noticed before the release.
func TestMakingAFixtureFillsEveryTable(t *testing.T) {
	t.Parallel()
	where := storetest.SQLite(t)
	f := newFolder(t, where)
	server := f.serve(append(fixtureFlags, "--workers", "1")...)
	raw := storetest.Raw(t, where)
	me, rival := f.newTeam(server, "猛虎 =1+1"), f.newTeam(server, "Lions")
	want := expectation{Team: me.Credentials, Replies: map[string]any{}}
	paths := []string{"/api/agent/draft", "/api/agent/versions/1"}
	ask := func(path string, request any) servertest.Reply {
		if _, err := raw.Exec("UPDATE quotas SET cooldown_until = 0"); err != nil {
			t.Fatal(err)
		}
		return me.Do(http.MethodPost, path, request)
	}

	boss := &apitypes.Opponent{Kind: "boss", Key: "wood-1"}
	for _, code := range []string{
		bots.Tutorial,
		`function decide(view) { console.warn("球", view.tick); if (view.tick == 3) view.none.x; return [{ player: "1" }] }`,
		`function decide(view) { const a = "a".repeat(2e6), b = "a".repeat(2e6); for (;;) a === b }`,
	} {
		id := servertest.Decode[apitypes.Simulation](ask("/api/agent/simulate",
			apitypes.SimulateRequest{Opponent: boss, Code: &code})).MatchID
		want.Matches = append(want.Matches, id)
		paths = append(paths, "/api/matches/"+id, "/api/matches/"+id+"/frames?from=897")
	}
	// A drill, in the league with the most to store.
	drill := fmt.Sprintf(`{"league":%q,"from":{"matchId":%q,"tick":800},"opponent":{"kind":"boss","key":%q}}`,
		game.Highest().Name, want.Matches[0], bots.Of(game.Highest())[1].Key)
	id := servertest.Decode[apitypes.Simulation](ask("/api/agent/simulate", drill)).MatchID
	want.Matches, paths = append(want.Matches, id), append(paths, "/api/matches/"+id,
		"/api/matches/"+id+"/frames?from=880")
	comparison := servertest.Decode[apitypes.CompareStarted](ask("/api/agent/compare",
		apitypes.CompareRequest{Baseline: boss, Pairs: new(2)}))
	paths = append(paths, "/api/agent/compare/"+comparison.ID+"?wait=30")

	me.Owner().Get("/team/review/" + me.Publish(idle)).Expect(http.StatusOK)
	me.PublishIn(game.Highest().Name, idle+" // higher up")
	me.Save("\uFEFF// 草稿\r\nfunction decide( {")
	rival.Publish("function decide() { throw 1 }")
	f.newTeam(server, "Gone").Publish("function decide() { throw 2 }")
	tournament := runJSON[apitypes.Tournament](f, "admin", "tournament", "create", "春季杯", "--format", "knockout", "--pairs", "1").ID
	f.run("admin", "tournament", "create", "Later", "--format", "swiss", "--at", "2999-01-01T00:00:00Z",
		"--sealed", "--team", "Lions", "--team", me.ID)
	f.run("admin", "team", "disable", "Gone")
	f.run("admin", "settings", "--notice", "决赛 16:00")
	teacher := server.AsHost(runJSON[host.Credentials](f, "admin", "host", "create", "李老师"))
	teacher.Do(http.MethodPost, "/host/roster/team", url.Values{"name": {"Late"}}).Expect(http.StatusSeeOther)
	servertest.Eventually(t, "there are results of every kind", func() bool {
		return storetest.Count(t, raw, "SELECT COUNT(DISTINCT kind) FROM matches") == 4 &&
			storetest.Count(t, raw, "SELECT COUNT(*) FROM tournaments WHERE status = 'finished'") == 1
	})
	for _, path := range append(paths, "/api/tournaments/"+tournament, "/api/tournaments/"+tournament+"?round=1") {
		want.Replies[path] = servertest.Decode[any](me.Get(path))
	}
	rival.Publish(plodder)
	killInMidMatch(t, server, raw)

	var tables string
	if err := raw.QueryRow("SELECT group_concat(name, ' ') FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'river%'").Scan(&tables); err != nil {
		t.Fatal(err)
	}
	for table := range strings.FieldsSeq(tables) {
		// Invitations end with the first host.
		if table != "host_invitations" && storetest.Count(t, raw, "SELECT COUNT(*) FROM "+table) == 0 {
			t.Fatalf("the fixture has no %s", table)
		}
	}
	if *writeFixture != "" {
		f.run("admin", "backup", "backup.db")
		saveFixture(t, filepath.Join(f.dir, "backup.db"), want)
	}
}

func saveFixture(t *testing.T, backup string, want expectation) {
	database, err := os.ReadFile(backup)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(database) // a buffer takes anything
	packer.Close()
	text, _ := json.Marshal(want)
	name := filepath.Join("testdata", *writeFixture)
	if err := errors.Join(err, os.WriteFile(name+".db.gz", packed.Bytes(), 0o644), os.WriteFile(name+".json", append(text, '\n'), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func gunzip(t *testing.T, path string) string {
	packed, _ := os.ReadFile(path) // if that fails, so does the reader
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(unpacker)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
