package cli

import (
	"context"
	"strings"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/store"
)

type copyCommand struct {
	To string `required:"" placeholder:"POSTGRES_URL|DIR" help:"An empty PostgreSQL database, or with --db an empty folder."`
	dataFlags
	jsonFlag
}

func (c copyCommand) Run(ctx context.Context, t *terminal) error {
	target := store.Location{Dir: c.To}
	if strings.Contains(c.To, "://") || strings.Contains(c.To, "dbname=") {
		target = store.Location{URL: c.To}
	}
	tables, err := store.Copy(ctx, c.location(), target)
	if err != nil {
		return err
	}
	var rows int64
	for _, table := range tables {
		rows += table.Rows
	}
	return t.result(c.jsonFlag, map[string]any{"tables": tables, "rows": rows}, func() {
		t.table(t.Lang.T("store.copy.heading"), apitypes.List(tables, func(table store.CopiedTable) []any {
			return []any{table.Name, table.Rows, table.Digest[:12]}
		}))
		t.line("")
		t.say("store.copy.done", "rows", rows, "tables", len(tables))
	})
}
