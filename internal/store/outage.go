package store

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/football-code-arena/arena/internal/problem"
)

// outageRetry is how soon users are told to try again.
const outageRetry = 10 * time.Second

// Two of PostgreSQL's error codes.
const readOnly, stalledTransaction = "25006", "25P03"

// Outage explains an error that means the storage is full, read-only or out of reach. For any other it returns nil.
func Outage(err error) *problem.Error {
	full := problem.Wait(problem.Unavailable, "store.full", outageRetry)
	lost := problem.Wait(problem.Unavailable, "store.lost", outageRetry)

	if lite, ok := errors.AsType[*sqlite.Error](err); ok {
		switch primary := lite.Code() & 0xff; primary {
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
			return full
		case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY:
			return lost
		}
		return nil
	}
	if postgres, ok := errors.AsType[*pgconn.PgError](err); ok {
		const diskFull, connection, resources, operator = "53100", "08", "53", "57P"
		if postgres.Code == diskFull {
			return full
		}
		if postgres.Code == readOnly {
			return problem.Wait(problem.Unavailable, "store.read_only", outageRetry)
		}
		for _, class := range []string{connection, resources, operator, stalledTransaction} {
			if strings.HasPrefix(postgres.Code, class) {
				return lost
			}
		}
	}
	_, cannotConnect := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	if cannotConnect || network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) ||
		pgconn.SafeToRetry(err) {
		return lost
	}
	return nil
}
