package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/football-code-arena/arena/internal/problem"
)

// Backup writes a consistent copy of the SQLite database in dir to a new file. A server may be using it meanwhile.
func Backup(ctx context.Context, dir, file string) error {
	if !(Location{Dir: dir}).Exists() {
		return problem.New(problem.NotFound, "store.no_database", "dir", dir)
	}
	if _, err := os.Lstat(file); err == nil {
		return problem.New(problem.Conflict, "store.file_exists", "file", file)
	}
	return copyDatabase(ctx, filepath.Join(dir, databaseFile), file)
}

// Restore makes a backup the database of dir, which must be empty or absent.
func Restore(ctx context.Context, file, dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // a folder that cannot be read fails below
		return problem.New(problem.Conflict, "store.not_empty", "dir", dir)
	}
	if _, err := os.Stat(file); err != nil {
		return fmt.Errorf("read the backup: %w", err)
	}
	version, err := inspect(ctx, file)
	if problem.Has(err, problem.Conflict) {
		return err
	}
	if err != nil || version == 0 || !isWhole(ctx, file) {
		return problem.New(problem.BadRequest, "store.not_backup", "file", file)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("make the data folder: %w", err)
	}
	return copyDatabase(ctx, file, filepath.Join(dir, databaseFile))
}

func isWhole(ctx context.Context, path string) bool {
	file, err := connectSQLite(path, "mode=ro", 1)
	if err != nil {
		return false
	}
	defer file.Close()
	var verdict string
	return file.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict) == nil && verdict == "ok"
}

// copyDatabase gives the copy its name only once it is whole and on disk.
func copyDatabase(ctx context.Context, from, to string) error {
	source, err := connectSQLite(from, "mode=ro", 1)
	if err != nil {
		return err
	}
	defer source.Close()

	folder, err := filepath.Abs(filepath.Dir(to))
	if err != nil {
		return fmt.Errorf("write %s: %w", to, err)
	}
	partial, err := os.CreateTemp(folder, ".arena-*.partial")
	if err != nil {
		return fmt.Errorf("write %s: %w", to, err)
	}
	defer os.Remove(partial.Name())
	_, err = source.ExecContext(ctx, "VACUUM INTO $1", partial.Name())
	if err = errors.Join(err, partial.Sync(), partial.Close()); err == nil {
		err = os.Rename(partial.Name(), to)
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", to, err)
	}
	return nil
}

// IsCurrent reports whether the SQLite database in dir has this release's schema, so that opening it migrates nothing.
func IsCurrent(ctx context.Context, dir string) bool {
	version, err := inspect(ctx, filepath.Join(dir, databaseFile))
	return err == nil && version == schemaVersion()
}

// Size returns the bytes that the database takes.
func (db *DB) Size(ctx context.Context) (bytes int64, err error) {
	statement := "SELECT pg_database_size(current_database())"
	if db.IsSQLite() {
		statement = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
	}
	err = db.reader.QueryRowContext(ctx, statement).Scan(&bytes)
	return bytes, err
}
