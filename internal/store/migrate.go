package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/football-code-arena/arena/internal/problem"
)

// A released migration is never edited. A River upgrade that changes its tables needs a migration here too, even an
// empty one, so that older releases refuse the database.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// schemaVersion is the number of the last migration; they count from 1 without gaps.
func schemaVersion() int64 {
	files, _ := migrationFiles.ReadDir("migrations") // the folder is embedded
	return int64(len(files))
}

// checkVersion returns the schema's version, 0 if there is none, and refuses one that this release does not know.
// countTables is a query that counts the tables with a given name.
func checkVersion(ctx context.Context, db *sql.DB, countTables string) (int64, error) {
	var tables, version int64
	if err := db.QueryRowContext(ctx, countTables, goose.DefaultTablename).Scan(&tables); err != nil || tables == 0 {
		return 0, err
	}
	latest := "SELECT COALESCE(MAX(version_id), 0) FROM " + goose.DefaultTablename
	if err := db.QueryRowContext(ctx, latest).Scan(&version); err != nil {
		return 0, err
	}
	if version > schemaVersion() {
		return 0, problem.New(problem.Conflict, "store.newer", "found", version, "known", schemaVersion())
	}
	return version, nil
}

func (db *DB) migrate(ctx context.Context, dialect goose.Dialect) error {
	files, _ := fs.Sub(migrationFiles, "migrations") // the name is valid
	ours, err := goose.NewProvider(dialect, db.writer, files)
	if err == nil {
		_, err = ours.Up(ctx)
	}
	if err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	rivers, err := rivermigrate.New(db.driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = rivers.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err != nil {
		return fmt.Errorf("migrate the queue: %w", err)
	}
	return nil
}
