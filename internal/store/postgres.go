package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"github.com/football-code-arena/arena/internal/problem"
)

const (
	// postgresConnections is per process; PostgreSQL's default of 100 in all then allows eight processes.
	postgresConnections = 10
	// leastConnections lets one hold the migration lock while another migrates.
	leastConnections = 2
	connectTimeout   = 5 * time.Second
	// migrationLock is an arbitrary number that names the advisory lock.
	migrationLock = 0x46434152
)

// dropFrozenClients has PostgreSQL end the session, and so free the locks, of a process that stops in the middle of a
// transaction or of reading a result. No transaction here waits on anything but the database. The limit is half of the
// queue's lease. It is a statement because poolers refuse unknown settings in the start-up message.
const dropFrozenClients = "SET idle_in_transaction_session_timeout = '6s'; SET tcp_user_timeout = '6s'"

// countPostgresTables is for checkVersion.
const countPostgresTables = "SELECT COUNT(to_regclass($1))"

func parsePostgres(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("read the PostgreSQL URL: %w", err)
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	return config, nil
}

func openPostgres(ctx context.Context, where Location) (*DB, error) {
	config, err := parsePostgres(where.URL)
	if err != nil {
		return nil, err
	}
	pool, err := connectPostgres(config)
	if err != nil {
		return nil, err
	}

	config.MaxConns, config.MinConns, config.MinIdleConns = 1, 0, 0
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

func connectPostgres(config *pgxpool.Config) (*sql.DB, error) {
	size := postgresConnections
	// pgxpool puts a default of its own in MaxConns, so only the plain parser tells whether the URL has a size.
	if plain, err := pgconn.ParseConfig(config.ConnString()); err == nil && plain.RuntimeParams["pool_max_conns"] != "" {
		size = int(config.MaxConns)
	}
	if size < leastConnections {
		return nil, problem.New(problem.BadRequest, "store.too_few_connections", "least", leastConnections,
			"usual", postgresConnections)
	}
	each := *config.ConnConfig
	// A connection to a primary that has become a standby is closed, so that the next one can find the new primary.
	each.OnPgError = func(conn *pgconn.PgConn, failure *pgconn.PgError) bool {
		return failure.Code != readOnly && config.ConnConfig.OnPgError(conn, failure)
	}
	pool := stdlib.OpenDB(each, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		// A pooler that has no connection to spare lets the client in, and keeps its first statement waiting.
		waiting, cancel := context.WithTimeout(ctx, each.ConnectTimeout)
		defer cancel()
		err := conn.PgConn().Exec(waiting, dropFrozenClients).Close()
		if err != nil && waiting.Err() != nil && ctx.Err() == nil {
			return problem.Wait(problem.Unavailable, "store.no_answer", outageRetry)
		}
		return err
	}))
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	pool.SetConnMaxLifetime(config.MaxConnLifetime)
	pool.SetConnMaxIdleTime(config.MaxConnIdleTime)
	return pool, nil
}

// migratePostgres holds an advisory lock, in a transaction of its own, so that first starts do not race.
func (db *DB) migratePostgres(ctx context.Context) error {
	lock, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	defer lock.Rollback() //nolint:errcheck // it only releases the lock
	// This one transaction is idle for as long as the migrations take.
	const take = "SELECT set_config('idle_in_transaction_session_timeout', '0', true), pg_advisory_xact_lock($1)"
	if _, err := lock.ExecContext(ctx, take, migrationLock); err != nil {
		return fmt.Errorf("lock the schema: %w", err)
	}
	if _, err := checkVersion(ctx, db.writer, countPostgresTables); err != nil {
		return err
	}
	return db.migrate(ctx, goose.DialectPostgres)
}
