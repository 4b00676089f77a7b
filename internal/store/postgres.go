package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
)

const (
	// postgresConnections is per process; PostgreSQL's default of 100 in all then allows eight processes.
	postgresConnections = 10
	connectTimeout      = 5 * time.Second
	// migrationLock is an arbitrary number that names the advisory lock.
	migrationLock = 0x46434152
)

func openPostgres(ctx context.Context, where Location) (*DB, error) {
	config, err := pgxpool.ParseConfig(where.URL)
	if err != nil {
		return nil, fmt.Errorf("read the PostgreSQL URL: %w", err)
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	pool := stdlib.OpenDB(*config.ConnConfig)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)

	config.MaxConns = 1
	listener, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("connect to PostgreSQL: %w", err), pool.Close())
	}
	db := &DB{
		reader: pool, writer: pool,
		driver: riverdatabasesql.NewWithPgxListener(pool, listener), closeListener: listener.Close,
	}
	if err := db.migratePostgres(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// migratePostgres holds an advisory lock, in a transaction of its own, so that first starts do not race.
func (db *DB) migratePostgres(ctx context.Context) error {
	lock, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	defer lock.Rollback() //nolint:errcheck // it only releases the lock
	if _, err := lock.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
		return fmt.Errorf("lock the schema: %w", err)
	}
	if _, err := checkVersion(ctx, db.writer, "SELECT COUNT(to_regclass($1))"); err != nil {
		return err
	}
	return db.migrate(ctx, goose.DialectPostgres)
}
