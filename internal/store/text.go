package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store/query"
)

// IsText reports whether both databases can hold s: it is UTF-8 with no NUL.
func IsText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }

// textOnly refuses a query with an argument that is not text, as the caller's mistake. PostgreSQL would fail on it and
// SQLite would not. Every query passes through here, so no route, form or tool needs a check of its own.
type textOnly struct{ query.DBTX }

func (t textOnly) ExecContext(ctx context.Context, statement string, args ...any) (sql.Result, error) {
	return t.DBTX.ExecContext(ctx, statement, guarded(args)...)
}

func (t textOnly) QueryContext(ctx context.Context, statement string, args ...any) (*sql.Rows, error) {
	return t.DBTX.QueryContext(ctx, statement, guarded(args)...)
}

func (t textOnly) QueryRowContext(ctx context.Context, statement string, args ...any) *sql.Row {
	return t.DBTX.QueryRowContext(ctx, statement, guarded(args)...)
}

// guarded replaces a bad argument with one that fails to convert, which is the only way to put an error in an sql.Row.
func guarded(args []any) []any {
	bad := slices.IndexFunc(args, func(arg any) bool {
		text, _ := arg.(string)
		return !IsText(text)
	})
	if bad >= 0 {
		args[bad] = notText{}
	}
	return args
}

type notText struct{}

func (notText) Value() (driver.Value, error) {
	return nil, problem.New(problem.BadRequest, "problem.not_text")
}
