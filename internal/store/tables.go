package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/football-code-arena/arena/internal/problem"
)

const (
	// seededTable is the only one in which the migrations leave a row.
	seededTable = "counters"
	// Rows go to PostgreSQL this many at a time, or fewer once they come to batchBytes.
	postgresBatch = 200
	batchBytes    = 1 << 20
)

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// isData is false for the tables in which the database, the migrator and the queue keep their own affairs.
func isData(table string) bool {
	prefix, _, _ := strings.Cut(table, "_")
	return prefix != "sqlite" && prefix != "goose" && prefix != "river"
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func selectNames(ctx context.Context, db querier, query string, args ...any) (names []string, _ error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, rows.Err()
}

// table is what copying needs to know of one. Both databases have the same.
type table struct {
	name           string
	columns, types []string
}

// readSchema lists a SQLite database's tables, each after those that it refers to.
func readSchema(ctx context.Context, db querier) (tables []table, _ error) {
	var seen []string
	var add func(query string, args ...any) error
	add = func(query string, args ...any) error {
		names, err := selectNames(ctx, db, query, args...)
		for _, name := range names {
			if err != nil || !isData(name) || slices.Contains(seen, name) {
				continue
			}
			seen = append(seen, name)
			t := table{name: name}
			if err = add(`SELECT "table" FROM pragma_foreign_key_list($1)`, name); err == nil {
				t.columns, err = selectNames(ctx, db, "SELECT name FROM pragma_table_info($1) ORDER BY cid", name)
			}
			if err == nil {
				t.types, err = selectNames(ctx, db, "SELECT type FROM pragma_table_info($1) ORDER BY cid", name)
			}
			tables = append(tables, t)
		}
		return err
	}
	err := add("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
	return tables, err
}

// columnList is "a", "b", and so on.
func (t table) columnList() string {
	quoted := make([]string, len(t.columns))
	for i, column := range t.columns {
		quoted[i] = quote(column)
	}
	return strings.Join(quoted, ", ")
}

// copy moves every row, reads them all back, and fails unless they are the same.
func (t table) copy(ctx context.Context, from, to *sql.Tx, rowsAtOnce int) (CopiedTable, error) {
	var batch []any
	var size int
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		_, err := to.ExecContext(ctx, t.insert(len(batch)), batch...)
		batch, size = batch[:0], 0
		return err
	}
	read, err := t.read(ctx, from, func(values []any, bytes int) error {
		if batch, size = append(batch, values...), size+bytes; len(batch) < rowsAtOnce*len(values) && size < batchBytes {
			return nil
		}
		return flush()
	})
	if err == nil {
		err = flush()
	}
	if err != nil {
		return read, err
	}
	written, err := t.read(ctx, to, func([]any, int) error { return nil })
	if err == nil && written != read {
		err = problem.New(problem.Internal, "store.copy_differs", "table", t.name,
			"read", read.Rows, "written", written.Rows)
	}
	return read, err
}

// insert is the statement for so many values, which make whole rows.
func (t table) insert(values int) string {
	statement := fmt.Appendf(nil, "INSERT INTO %s (%s) VALUES ($1", quote(t.name), t.columnList())
	for i := 1; i < values; i++ {
		separator := ", "
		if i%len(t.columns) == 0 {
			separator = "), ("
		}
		statement = fmt.Appendf(statement, "%s$%d", separator, i+1)
	}
	return string(statement) + ")"
}

// read hands over each row with its size, and sums the rows' hashes, so that no order has to be agreed on.
func (t table) read(ctx context.Context, db querier, each func(values []any, bytes int) error) (CopiedTable, error) {
	all := CopiedTable{Name: t.name}
	rows, err := db.QueryContext(ctx, "SELECT "+t.columnList()+" FROM "+quote(t.name))
	if err != nil {
		return all, err
	}
	defer rows.Close()
	var sum [sha256.Size]byte
	var encoded []byte
	values, places := make([]any, len(t.columns)), make([]any, len(t.columns))
	for i := range values {
		places[i] = &values[i]
	}
	for ; rows.Next(); all.Rows++ {
		if err := rows.Scan(places...); err != nil {
			return all, err
		}
		encoded = encoded[:0]
		for i := range values {
			values[i] = portable(values[i], t.types[i])
			encoded = appendValue(encoded, values[i])
		}
		hash := sha256.Sum256(encoded)
		for i := 0; i < len(sum); i += 8 {
			binary.BigEndian.PutUint64(sum[i:], binary.BigEndian.Uint64(sum[i:])+binary.BigEndian.Uint64(hash[i:]))
		}
		if err := each(values, len(encoded)); err != nil {
			return all, err
		}
	}
	all.Digest = hex.EncodeToString(sum[:])
	return all, rows.Err()
}

// portable gives a value the Go type that PostgreSQL's driver would. SQLite has no truth values, and its driver gives
// an empty blob as a nil slice, which would be written as NULL.
func portable(value any, columnType string) any {
	switch value := value.(type) {
	case int64:
		if columnType == "BOOLEAN" {
			return value != 0
		}
	case []byte:
		if value == nil {
			return []byte{}
		}
	}
	return value
}

func appendValue(to []byte, value any) []byte {
	if blob, ok := value.([]byte); ok {
		return append(fmt.Appendf(to, "blob %d:", len(blob)), blob...)
	}
	return fmt.Appendf(to, "%T %#[1]v;", value)
}
