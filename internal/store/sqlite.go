package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // registers the driver
)

const (
	databaseFile = "arena.db"
	lockFile     = "migrate.lock"
	// An acknowledged write must survive a power cut, hence FULL. On macOS only fullfsync makes
	// the drive empty its cache.
	writeOptions = "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)" +
		"&_pragma=fullfsync(1)&_pragma=journal_size_limit(67108864)"
	readOptions = "_pragma=query_only(1)"
)

// Exists reports whether there is a database to open. A PostgreSQL URL is taken at its word.
func (l Location) Exists() bool {
	_, err := os.Stat(filepath.Join(l.Dir, databaseFile))
	return l.URL != "" || err == nil
}

func openSQLite(ctx context.Context, where Location) (*DB, error) {
	if err := os.MkdirAll(where.Dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	unlock, err := lockFolder(ctx, where.Dir)
	if err != nil {
		return nil, err
	}
	defer unlock()

	path := filepath.Join(where.Dir, databaseFile)
	if where.Exists() {
		if _, err := inspect(ctx, path); err != nil {
			return nil, err
		}
	}
	writer, err := connectSQLite(path, writeOptions, 1)
	if err != nil {
		return nil, err
	}
	reader, err := connectSQLite(path, readOptions, max(4, runtime.NumCPU()))
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	db := &DB{reader: reader, writer: writer, driver: riversqlite.New(writer)}
	if err := db.migrate(ctx, goose.DialectSQLite3); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func connectSQLite(path, options string, connections int) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	uri := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), // a Windows path starts with its drive
		RawQuery: "_pragma=busy_timeout(15000)&" + options,
	}
	pool, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool, nil
}

// lockFolder keeps two first starts from migrating at once. A transaction on a second, empty database is a file
// lock that works on every system and dies with its process.
func lockFolder(ctx context.Context, dir string) (unlock func(), err error) {
	lock, err := connectSQLite(filepath.Join(dir, lockFile), "_txlock=exclusive&_pragma=journal_mode(OFF)", 1)
	if err != nil {
		return nil, err
	}
	tx, err := lock.BeginTx(ctx, nil)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("lock the data folder %s: %w", dir, err), lock.Close())
	}
	return func() { _, _ = tx.Rollback(), lock.Close() }, nil
}

// inspect returns a file's schema version, or refuses it, without changing a byte.
func inspect(ctx context.Context, path string) (int64, error) {
	file, err := connectSQLite(path, "mode=ro", 1)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	version, err := checkVersion(ctx, file, "SELECT COUNT(*) FROM sqlite_master WHERE name = $1")
	if err != nil {
		return 0, fmt.Errorf("open %s: %w", path, err)
	}
	return version, nil
}
