package store_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func saveSource(ctx context.Context, db *store.DB, hash string, code []byte) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		return tx.SaveSource(ctx, query.SaveSourceParams{Owner: "team", Hash: hash, Code: code})
	})
}

func TestFirstStartsAtTheSameMomentAllSucceed(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		var starts sync.WaitGroup
		for range 4 {
			starts.Go(func() {
				db, err := store.Open(t.Context(), where)
				if err == nil {
					err = errors.Join(db.Healthy(t.Context()), db.Close())
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		starts.Wait()
	})
}

func TestAFailedWriteLeavesNothingAndAnyBytesReadBack(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		ctx, refused := t.Context(), errors.New("refused")
		err := db.Write(ctx, func(tx *store.Tx) error {
			return errors.Join(tx.SaveSource(ctx, query.SaveSourceParams{
				Owner: "team", Hash: "lost", Code: []byte("x"),
			}),
				refused)
		})
		if _, missing := db.Source(ctx, "team", "lost"); !errors.Is(err, refused) || !store.IsMissing(missing) {
			t.Errorf("write: %v, read: %v", err, missing)
		}
		for _, code := range []string{"", "007", "a\x00b\r\n\uFEFF球"} {
			if err := saveSource(ctx, db, "h"+code[:min(1, len(code))], []byte(code)); err != nil {
				t.Fatal(err)
			}
			if got, err := db.Source(ctx, "team", "h"+code[:min(1, len(code))]); err != nil || string(got) != code {
				t.Errorf("%q reads back as %q, %v", code, got, err)
			}
		}
	})
}

func TestADatabaseFromANewerReleaseIsRefusedUntouched(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		storetest.Open(t, where).Close()
		raw := storetest.Raw(t, where)
		// Without River's history, an open that went ahead would write.
		if _, err := raw.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE); DELETE FROM river_migration"); err != nil {
			t.Fatal(err)
		}
		raw.Close()
		file := filepath.Join(where.Dir, "arena.db")
		before, _ := os.ReadFile(file)

		if _, err := store.Open(t.Context(), where); !problem.Has(err, problem.Conflict) {
			t.Fatalf("got %v", err)
		}
		after, _ := os.ReadFile(file)
		if !bytes.Equal(before, after) ||
			storetest.Count(t, storetest.Raw(t, where), "SELECT COUNT(*) FROM river_migration") != 0 {
			t.Error("the database was changed")
		}
	})
}

func TestABackupOfABusyDatabaseRestoresAllThatCameBeforeIt(t *testing.T) {
	ctx := t.Context()
	where := store.Location{Dir: filepath.Join(t.TempDir(), "数据 #1 100%?")}
	db := storetest.Open(t, where)
	if err := saveSource(ctx, db, "before", []byte("kept")); err != nil {
		t.Fatal(err)
	}
	stop := store.Repeatedly(1, func() {
		if err := saveSource(ctx, db, store.NewID(), make([]byte, 4096)); err != nil {
			t.Error(err)
		}
	})
	file := filepath.Join(t.TempDir(), "it's a backup.db")
	err := store.Backup(ctx, where.Dir, file)
	if stop(); err != nil {
		t.Fatal(err)
	}

	restored := store.Location{Dir: filepath.Join(t.TempDir(), "new")}
	if err := store.Restore(ctx, file, restored.Dir); err != nil {
		t.Fatal(err)
	}
	if code, err := storetest.Open(t, restored).Source(ctx, "team", "before"); err != nil || string(code) != "kept" {
		t.Errorf("restored %q, %v", code, err)
	}

	whole, _ := os.ReadFile(file)
	write := func(content []byte) string {
		path := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	empty := t.TempDir()
	for name, c := range map[string]struct {
		err  error
		want problem.Code
	}{
		"over a file":     {store.Backup(ctx, where.Dir, file), problem.Conflict},
		"of no database":  {store.Backup(ctx, empty, filepath.Join(empty, "x")), problem.NotFound},
		"over a database": {store.Restore(ctx, file, where.Dir), problem.Conflict},
		"of text":         {store.Restore(ctx, write([]byte("name\nLions\n")), empty), problem.BadRequest},
		"of nothing":      {store.Restore(ctx, write(nil), empty), problem.BadRequest},
		"of half a file":  {store.Restore(ctx, write(whole[:len(whole)/2]), empty), problem.BadRequest},
	} {
		if !problem.Has(c.err, c.want) {
			t.Errorf("%s: %v, want %s", name, c.err, c.want)
		}
	}
	if left, _ := os.ReadDir(empty); len(left) > 0 {
		t.Errorf("refusals left %v", left)
	}
}

func TestSQLiteAsksTheDriveToEmptyItsCache(t *testing.T) {
	var full bool
	err := storetest.Open(t, storetest.SQLite(t)).Write(t.Context(), func(tx *store.Tx) error {
		return tx.SQL.QueryRow("PRAGMA fullfsync").Scan(&full)
	})
	if err != nil || !full {
		t.Errorf("fullfsync is %v, %v", full, err)
	}
}
