package storetest

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/football-code-arena/arena/internal/store"
)

// CopyAsItWas gives an empty PostgreSQL database the schema and the rows of an earlier release's SQLite one, and so
// makes what that release would have stored there. The queue's jobs are left out, as if their process had died.
func CopyAsItWas(t testing.TB, old *sql.DB, to store.Location) {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	raw := Raw(t, to)
	migrations, err := goose.NewProvider(goose.DialectPostgres, raw, os.DirFS(filepath.Join(here, "../../migrations")))
	if err == nil {
		_, err = migrations.UpTo(t.Context(), int64(Count(t, old, "SELECT MAX(version_id) FROM "+goose.DefaultTablename)))
	}
	if err == nil {
		_, err = raw.Exec("DELETE FROM counters")
	}
	if err != nil {
		t.Fatal(err)
	}
	// In the order that they were made, a table comes after those that it refers to.
	const ourTables = `SELECT name FROM sqlite_master
		WHERE type = 'table' AND NOT (name GLOB 'river*' OR name GLOB 'goose*' OR name GLOB 'sqlite*')`
	for _, table := range query(t, old, ourTables) {
		for _, row := range query(t, old, fmt.Sprint("SELECT * FROM ", table["name"])) {
			var columns, places []string
			var values []any
			for column, value := range row {
				if number, isNumber := value.(int64); isNumber {
					value = strconv.FormatInt(number, 10) // as text, PostgreSQL reads it for a BOOLEAN too
				}
				columns, values = append(columns, column), append(values, value)
				places = append(places, fmt.Sprint("$", len(places)+1))
			}
			insert := fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)",
				table["name"], strings.Join(columns, ", "), strings.Join(places, ", "))
			if _, err := raw.Exec(insert, values...); err != nil {
				t.Fatalf("%s: %v", insert, err)
			}
		}
	}
}

// Row is a row's values by column, as text that is the same on both databases.
type Row map[string]string

// Rows returns a whole table.
func Rows(t testing.TB, raw *sql.DB, table string) (rows []Row) {
	t.Helper()
	for _, values := range query(t, raw, "SELECT * FROM "+table) {
		row := Row{}
		for column, value := range values {
			if truth, isBool := value.(bool); isBool {
				value = map[bool]int{true: 1}[truth]
			}
			row[column] = fmt.Sprint(value)
		}
		rows = append(rows, row)
	}
	return rows
}

// Keeps reports whether a table has the rows that it had and no others, whatever columns it has gained.
func Keeps(now, then []Row) bool {
	return len(now) == len(then) && !slices.ContainsFunc(then, func(old Row) bool {
		return !slices.ContainsFunc(now, func(row Row) bool {
			shared := maps.Clone(row)
			maps.DeleteFunc(shared, func(column, _ string) bool { _, had := old[column]; return !had })
			return maps.Equal(shared, old)
		})
	})
}

func query(t testing.TB, raw *sql.DB, statement string) (all []map[string]any) {
	t.Helper()
	rows, err := raw.Query(statement)
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	columns, err := rows.Columns()
	for err == nil && rows.Next() {
		values, row := make([]any, len(columns)), map[string]any{}
		for i := range values {
			values[i] = &values[i]
		}
		err = rows.Scan(slices.Clone(values)...)
		for i, column := range columns {
			row[column] = values[i]
		}
		all = append(all, row)
	}
	if err := errors.Join(err, rows.Err()); err != nil {
		t.Fatal(err)
	}
	return all
}
