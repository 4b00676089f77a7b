//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func TestAnArenaCopiedToPostgreSQLAndBackCarriesOn(t *testing.T) {
	t.Parallel()
	first, second := storetest.SQLite(t), storetest.Postgres(t)
	third := store.Location{Dir: filepath.Join(t.TempDir(), "new")}
	var want expectation
	text, _ := os.ReadFile("testdata/release-1.json") // if that fails, so does the next line
	if err := json.Unmarshal(text, &want); err != nil {
		t.Fatal(err)
	}
	f := newFolder(t, first)
	f.write("backup.db", gunzip(t, "testdata/release-1.db.gz"))
	f.run("admin", "restore", "backup.db")
	f.run("admin", "tournament", "create", "Queued", "--format", "swiss", "--rounds", "1")

	type copied struct{ Tables []store.CopiedTable }
	there := runJSON[copied](f, "admin", "copy", "--to", second.URL)
	back := runJSON[copied](newFolder(t, second), "admin", "copy", "--to", third.Dir)
	for i, table := range there.Tables {
		if fmt.Sprint(table) != fmt.Sprint(back.Tables[i]) && table.Name != "tasks" { // its jobs stay behind
			t.Errorf("%v came back as %v", table, back.Tables[i])
		}
	}

	for _, where := range []store.Location{second, third} {
		moved, raw := newFolder(t, where), storetest.Raw(t, where)
		const unfinished = "SELECT COUNT(*) FROM series WHERE finished_at = 0 AND created_at < $1"
		began := store.Now()
		if storetest.Count(t, raw, unfinished, began) == 0 {
			t.Fatal("no work was queued")
		}
		server := moved.serve(fixtureFlags...)
		me := server.As(want.Team)
		for path, then := range want.Replies {
			if lost := firstLoss(path, then, servertest.Decode[any](me.Get(path))); lost != "" {
				t.Error(lost)
			}
		}
		moved.run("verify", want.Matches[0])
		me.Publish(idle + " // after the move") // its id follows on from the others
		me.Owner().Get("/team").Expect(http.StatusOK)
		servertest.Eventually(t, "the queued tournament has been played", func() bool {
			return storetest.Count(t, raw, "SELECT COUNT(*) FROM tournaments WHERE name = 'Queued' AND status = 'finished'") == 1
		})
		server.kill()
	}
}
