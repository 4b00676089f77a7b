// Package storetest gives tests real, empty databases.
package storetest

import (
	"database/sql"
	"log/slog"
	"net/url"
	"os"
	"testing"

	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/testenv"
)

// Each runs a test once on SQLite and once on PostgreSQL.
func Each(t *testing.T, test func(t *testing.T, where store.Location)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// EachOpen is Each for a test that wants its database opened.
func EachOpen(t *testing.T, test func(t *testing.T, db *store.DB)) {
	Each(t, func(t *testing.T, where store.Location) { test(t, Open(t, where)) })
}

// SQLite returns an empty data folder.
func SQLite(t testing.TB) store.Location { return store.Location{Dir: t.TempDir()} }

// Postgres creates a database for one test, on the server that ARENA_TEST_POSTGRES names.
func Postgres(t testing.TB) store.Location {
	t.Helper()
	server := os.Getenv("ARENA_TEST_POSTGRES")
	if server == "" {
		testenv.Missing(t, "PostgreSQL, with its URL in ARENA_TEST_POSTGRES")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	admin, err := sql.Open("pgx", server)
	if err != nil {
		t.Fatal(err)
	}
	name := "arena_test_" + store.NewID()
	if _, err := admin.Exec("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer admin.Close()
		if _, err := admin.Exec("DROP DATABASE " + name + " WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	address.Path = "/" + name
	return store.Location{URL: address.String()}
}

// Open opens a database until the test ends.
func Open(t testing.TB, where store.Location) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), where)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

// Raw connects to a database past the store, to look at what is in it or to set up what would take too long to make.
func Raw(t testing.TB, where store.Location) *sql.DB {
	t.Helper()
	driver, source := "pgx", where.URL
	if source == "" {
		driver, source = "sqlite", where.Dir+"/arena.db?_pragma=busy_timeout(15000)"
	}
	raw, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { raw.Close() })
	return raw
}

// Count returns the number that a query selects.
func Count(t testing.TB, raw *sql.DB, query string, args ...any) int {
	t.Helper()
	var count int
	if err := raw.QueryRow(query, args...).Scan(&count); err != nil {
		t.Fatal(err)
	}
	return count
}

// Log writes to the test's output.
func Log(t testing.TB) *slog.Logger { return slog.New(slog.NewTextHandler(t.Output(), nil)) }
