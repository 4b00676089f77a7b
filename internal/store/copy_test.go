package store_test

import (
	"database/sql"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func execute(t *testing.T, raw *sql.DB, statement string) {
	t.Helper()
	if _, err := raw.Exec(statement); err != nil {
		t.Fatal(err)
	}
}

// withSources makes a SQLite arena with more rows than go in one batch, and code that is empty or not text.
func withSources(t *testing.T) (store.Location, *sql.DB) {
	where := storetest.SQLite(t)
	storetest.Open(t, where)
	raw := storetest.Raw(t, where)
	execute(t, raw, `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 450)
		INSERT INTO sources SELECT '猛虎', '0' || i, -i * 10000000000, randomblob(i * 20) FROM n`)
	execute(t, raw, "INSERT INTO sources VALUES ('', '', 0, x''), ('nul', '1e3', 0, x'3100ff')")
	return where, raw
}

func TestACopyThereAndBackKeepsOddValues(t *testing.T) {
	t.Parallel()
	from, raw := withSources(t)
	between, back := storetest.Postgres(t), storetest.SQLite(t)
	there, err := store.Copy(t.Context(), from, between)
	if err != nil {
		t.Fatal(err)
	}
	again, err := store.Copy(t.Context(), between, back)
	if err != nil || fmt.Sprint(there) != fmt.Sprint(again) {
		t.Fatalf("there: %v\nback: %v, %v", there, again, err)
	}
	if files, _ := os.ReadDir(back.Dir); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
	const sorted = "sources ORDER BY hash"
	now, then := storetest.Rows(t, storetest.Raw(t, back), sorted), storetest.Rows(t, raw, sorted)
	if len(now) != 452 || fmt.Sprint(now) != fmt.Sprint(then) {
		t.Error("the sources have changed")
	}
	// Copy moves no sequence, and fills only the tables that SQLite has too.
	const ours = " WHERE schemaname = 'public' AND %[1]s NOT LIKE 'river%%' AND %[1]s NOT LIKE 'goose%%'"
	postgres := storetest.Raw(t, between)
	sequences := storetest.Count(t, postgres, fmt.Sprintf("SELECT COUNT(*) FROM pg_sequences"+ours, "sequencename"))
	tables := storetest.Count(t, postgres, fmt.Sprintf("SELECT COUNT(*) FROM pg_tables"+ours, "tablename"))
	if sequences != 0 || tables != len(there) {
		t.Errorf("PostgreSQL has %d sequences and %d tables, of which %d were copied", sequences, tables, len(there))
	}
}

func TestACopyIsRefusedOrUndoneAndCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	from, raw := withSources(t)
	to := storetest.Postgres(t)
	target := storetest.Raw(t, to)
	refused := func(from, to store.Location, says string) {
		t.Helper()
		if _, err := store.Copy(t.Context(), from, to); err == nil || !strings.Contains(err.Error(), says) {
			t.Fatalf("got %v, want %q", err, says)
		}
	}
	refused(from, storetest.SQLite(t), "from SQLite to PostgreSQL")
	refused(storetest.SQLite(t), to, "no database in")
	refused(to, storetest.SQLite(t), "holds no arena")
	execute(t, target, "CREATE TABLE pupils (name TEXT)")
	refused(from, to, "its table pupils")
	if tables := storetest.Count(t, target, "SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'"); tables != 1 {
		t.Errorf("a refused target has %d tables", tables)
	}
	execute(t, target, "DROP TABLE pupils")

	// PostgreSQL cannot hold this, and it comes after the sources.
	execute(t, raw, "INSERT INTO tasks VALUES (CAST(x'610062' AS TEXT), '', '', 0, 0, 0)")
	refused(from, to, "copy the table tasks")
	execute(t, raw, "DELETE FROM tasks")
	execute(t, target, `CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.used_at = 0; RETURN NEW; END';
		CREATE TRIGGER meddle BEFORE INSERT ON sources FOR EACH ROW WHEN (NEW.hash = '0450') EXECUTE FUNCTION meddle()`)
	refused(from, to, "sources did not read back")
	if left := storetest.Count(t, target, "SELECT COUNT(*) FROM sources"); left != 0 {
		t.Errorf("a failed copy has left %d rows", left)
	}
	execute(t, target, "DROP TRIGGER meddle ON sources")

	if _, err := store.Copy(t.Context(), from, to); err != nil {
		t.Fatal(err)
	}
	refused(from, to, "not empty")
	if _, err := store.Copy(t.Context(), to, from); !problem.Has(err, problem.Conflict) {
		t.Errorf("into a folder that is in use: %v", err)
	}
}
