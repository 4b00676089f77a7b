// Package store is the database, SQLite or PostgreSQL.
//
// The queries in queries/ are generated into package query once, and run on both databases. They use nothing that
// only one of them has; an UPDATE that changes nothing is the portable row lock.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/riverqueue/river/riverdriver"

	"github.com/football-code-arena/arena/internal/store/query"
)

// Location says where the data is: in PostgreSQL if URL is set, and otherwise in SQLite under Dir.
type Location struct {
	Dir string
	URL string
}

// DB is an open database. Its own query methods are for reading; changes go through Write.
type DB struct {
	*query.Queries
	// SQLite has a single writer, so that writes queue in this process and do not fail as busy.
	// On PostgreSQL both are the same pool.
	reader, writer *sql.DB
	driver         riverdriver.Driver[*sql.Tx]
	closeListener  func()
}

// Open opens a database, creating it or bringing its schema up to date as needed.
func Open(ctx context.Context, where Location) (*DB, error) {
	open := openSQLite
	if where.URL != "" {
		open = openPostgres
	}
	db, err := open(ctx, where)
	if err != nil {
		return nil, err
	}
	db.Queries = query.New(textOnly{db.reader})
	return db, nil
}

// RiverDriver is how package queue reaches its own tables.
func (db *DB) RiverDriver() riverdriver.Driver[*sql.Tx] { return db.driver }

// IsSQLite is for what River needs told about its database.
func (db *DB) IsSQLite() bool { return db.reader != db.writer }

// Close releases the database's connections.
func (db *DB) Close() error {
	if db.closeListener != nil {
		db.closeListener()
	}
	return errors.Join(db.reader.Close(), db.writer.Close())
}

// Tx is one transaction.
type Tx struct {
	*query.Queries
	// SQL is for a library that joins the transaction.
	SQL *sql.Tx
}

// A Change is part of a transaction. A method that takes some makes them together with its own, or not at all.
type Change = func(tx *Tx) error

// Write runs a change, and then any others, in one transaction. It commits if they all return nil.
// Inside them use only tx: on SQLite a second Write would wait for ever.
func (db *DB) Write(ctx context.Context, change Change, also ...Change) error {
	tx, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin: %w", err)
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	within := &Tx{Queries: query.New(textOnly{tx}), SQL: tx}
	for _, change := range append([]Change{change}, also...) {
		if err := change(within); err != nil {
			return err
		}
	}
	if err := tx.Commit(); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	return nil
}

// Healthy returns an error unless the database takes a write.
func (db *DB) Healthy(ctx context.Context) error {
	return db.Write(ctx, func(tx *Tx) error { return tx.Heartbeat(ctx, Now()) })
}

// IsMissing reports whether a query for one row found none.
func IsMissing(err error) bool { return errors.Is(err, sql.ErrNoRows) }

// Now returns the time as it is stored: in milliseconds.
func Now() int64 { return time.Now().UnixMilli() }

// Time converts a stored time.
func Time(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }

// NewID returns an id that cannot be guessed: 100 random bits.
func NewID() string { return strings.ToLower(rand.Text()[:20]) }

// Repeatedly calls renew at each interval until the returned function is called, which waits for it to finish.
// It keeps alive a claim that must lapse soon after its process dies.
func Repeatedly(interval time.Duration, renew func()) (stop func()) {
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				renew()
			case <-quit:
				return
			}
		}
	}()
	return sync.OnceFunc(func() {
		close(quit)
		<-done
	})
}
