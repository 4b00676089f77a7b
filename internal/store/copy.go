package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/football-code-arena/arena/internal/problem"
)

// CopiedTable says what Copy moved of one table. Digest is of all its values, and does not depend on the rows' order.
type CopiedTable struct {
	Name   string `json:"name"`
	Rows   int64  `json:"rows"`
	Digest string `json:"digest"`
}

// partialCopy starts the name of the folder in which a SQLite copy is made.
const partialCopy = ".arena-copy-"

// Copy moves a whole arena from SQLite into an empty PostgreSQL database, or from PostgreSQL into an empty folder.
// It copies the source as it is at one moment, so a server may be using that. The target gets everything or nothing.
func Copy(ctx context.Context, from, to Location) ([]CopiedTable, error) {
	if (from.URL == "") == (to.URL == "") {
		return nil, problem.New(problem.BadRequest, "store.same_kind")
	}
	if err := checkSource(ctx, from); err != nil {
		return nil, err
	}
	source, err := Open(ctx, from)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if to.URL == "" {
		return copyToFolder(ctx, source, to.Dir)
	}
	// Opening migrates, which must not happen to a database that is in use.
	if err := peek(to.URL, func(db *sql.DB) error { return checkEmpty(ctx, db) }); err != nil {
		return nil, err
	}
	target, err := Open(ctx, to)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	return copyTables(ctx, source, target)
}

// checkSource keeps a mistyped source from being opened, which would make a new arena of it.
func checkSource(ctx context.Context, from Location) error {
	if !from.Exists() {
		return problem.New(problem.NotFound, "store.no_database", "dir", from.Dir)
	}
	if from.URL == "" {
		return nil
	}
	return peek(from.URL, func(db *sql.DB) error {
		version, err := checkVersion(ctx, db, countPostgresTables)
		if err == nil && version == 0 {
			return problem.New(problem.NotFound, "store.no_arena")
		}
		return err
	})
}

// peek looks at a PostgreSQL database without migrating it.
func peek(url string, look func(*sql.DB) error) error {
	config, err := parsePostgres(url)
	if err != nil {
		return err
	}
	db, err := connectPostgres(config)
	if err != nil {
		return err
	}
	defer db.Close()
	return look(db)
}

// checkEmpty accepts a PostgreSQL database with no tables, or with an arena's tables as they were made, which is what
// a failed copy leaves.
func checkEmpty(ctx context.Context, db querier) error {
	names, err := selectNames(ctx, db, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1")
	if err != nil {
		return fmt.Errorf("look at the target: %w", err)
	}
	ours := slices.Contains(names, goose.DefaultTablename) && slices.Contains(names, seededTable)
	for _, name := range names {
		used := !ours
		if ours && isData(name) && name != seededTable {
			if err := db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM "+quote(name)+")").Scan(&used); err != nil {
				return fmt.Errorf("look at the target: %w", err)
			}
		}
		if used {
			return problem.New(problem.Conflict, "store.target_used", "table", name)
		}
	}
	return nil
}

// copyToFolder gives the database its name only once it is whole and on disk.
func copyToFolder(ctx context.Context, source *DB, dir string) ([]CopiedTable, error) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read fails below
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), partialCopy) }) {
		return nil, problem.New(problem.Conflict, "store.target_folder_used", "dir", dir)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	partial, err := os.MkdirTemp(dir, partialCopy)
	if err != nil {
		return nil, fmt.Errorf("write to %s: %w", dir, err)
	}
	defer os.RemoveAll(partial)
	target, err := Open(ctx, Location{Dir: partial})
	if err != nil {
		return nil, err
	}
	// With no write-ahead log, the data is written once, and into the one file. The next Open turns the log on again.
	var copied []CopiedTable
	if _, err = target.writer.ExecContext(ctx, "PRAGMA journal_mode = DELETE"); err == nil {
		copied, err = copyTables(ctx, source, target)
	}
	if err := errors.Join(err, target.Close()); err != nil {
		return nil, err
	}
	if (Location{Dir: dir}).Exists() { // a server has been started there meanwhile
		return nil, problem.New(problem.Conflict, "store.target_folder_used", "dir", dir)
	}
	return copied, os.Rename(filepath.Join(partial, databaseFile), filepath.Join(dir, databaseFile))
}

// copyTables reads in one transaction and writes in another, which it commits only if every table reads back the same.
func copyTables(ctx context.Context, source, target *DB) (copied []CopiedTable, _ error) {
	from, err := source.beginLong(ctx, source.reader, &sql.TxOptions{
		Isolation: sql.LevelRepeatableRead, ReadOnly: true,
	})
	if err != nil {
		return nil, err
	}
	defer from.Rollback() //nolint:errcheck // it has only read
	to, err := target.beginLong(ctx, target.writer, nil)
	if err != nil {
		return nil, err
	}
	defer to.Rollback() //nolint:errcheck // it does nothing after a commit

	sqlite, rowsAtOnce := from, postgresBatch
	if target.IsSQLite() {
		sqlite, rowsAtOnce = to, 1
	}
	tables, err := readSchema(ctx, sqlite)
	if err == nil {
		err = target.claim(ctx, to, tables)
	}
	if err != nil {
		return nil, err
	}
	for _, table := range tables {
		moved, err := table.copy(ctx, from, to, rowsAtOnce)
		if err != nil {
			return nil, fmt.Errorf("copy the table %s: %w", table.name, err)
		}
		copied = append(copied, moved)
	}
	// The queue's own tables differ between the databases, and stay behind. A task with no job is given a new one.
	if _, err := to.ExecContext(ctx, "UPDATE tasks SET job_id = 0, due_at = 0"); err != nil {
		return nil, err
	}
	return copied, to.Commit()
}

// beginLong starts a transaction that may wait for another database, and so is spared dropFrozenClients.
func (db *DB) beginLong(ctx context.Context, pool *sql.DB, options *sql.TxOptions) (*sql.Tx, error) {
	if db.IsSQLite() {
		return pool.BeginTx(ctx, nil) // each of its transactions sees one moment
	}
	tx, err := pool.BeginTx(ctx, options)
	if err != nil {
		return nil, err
	}
	const patient = "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL tcp_user_timeout = 0"
	if _, err := tx.ExecContext(ctx, patient); err != nil {
		return nil, errors.Join(err, tx.Rollback())
	}
	return tx, nil
}

// claim keeps every other writer out of a target that is still empty, and removes the rows that migrations put there.
func (db *DB) claim(ctx context.Context, tx *sql.Tx, tables []table) error {
	if !db.IsSQLite() {
		for _, table := range tables {
			if _, err := tx.ExecContext(ctx, "LOCK TABLE "+quote(table.name)+" IN EXCLUSIVE MODE"); err != nil {
				return err
			}
		}
		if err := checkEmpty(ctx, tx); err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, "DELETE FROM "+seededTable)
	return err
}
