package team

import (
	"cmp"
	"context"
	"database/sql"
	"strings"
	"unicode"

	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// LooseName is the same for the ways in which one name gets typed or copied. Beyond case, width and spacing, it
// ignores quotation marks and apostrophes, which phones curl and spreadsheets put before a formula, and the length of
// a dash. It is not stored, so it can change between releases.
func LooseName(name string) string {
	bare := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Quotation_Mark, r) || strings.ContainsRune("`｀´ʼʻ′", r):
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		}
		return r
	}, name)
	return cmp.Or(nameKey(bare), nameKey(name))
}

// namesakes returns the ids of the teams under each LooseName. Only teams from an early release can share one.
func (d *Directory) namesakes(ctx context.Context) (map[string][]string, error) {
	rows, err := d.db.TeamNames(ctx)
	ids := make(map[string][]string, len(rows))
	for _, row := range rows {
		loose := LooseName(row.Name)
		ids[loose] = append(ids[loose], row.ID)
	}
	return ids, err
}

// byName returns the team with this name, or else the only one that has it loosely.
func (d *Directory) byName(ctx context.Context, name string) (query.Team, error) {
	row, err := d.db.TeamByName(ctx, nameKey(name))
	if !store.IsMissing(err) {
		return row, err
	}
	all, err := d.namesakes(ctx)
	if ids := all[LooseName(name)]; len(ids) == 1 {
		return d.db.TeamByID(ctx, ids[0])
	}
	return query.Team{}, cmp.Or(err, sql.ErrNoRows)
}
