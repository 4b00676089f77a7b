// Package team holds accounts, drafts and versions.
//
// Only Publisher can change what plays in official matches. It is a type of its own so that the agent API, which is
// given only a Directory and Drafts, cannot publish.
package team

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// MaxName is the longest name of a team or a tournament, in characters.
const MaxName = 60

// Team is an account as it was when it was read.
type Team struct {
	ID, Name      string
	Disabled      bool
	DraftHash     string
	ActiveVersion int // 0 before the first publish
	BossesCleared int // bosses fall in order
	CreatedAt     time.Time
}

func fromRow(row query.Team) Team {
	return Team{
		ID: row.ID, Name: row.Name, Disabled: row.Disabled, DraftHash: row.DraftHash,
		ActiveVersion: int(row.ActiveVersion), BossesCleared: int(row.BossesCleared), CreatedAt: store.Time(row.CreatedAt),
	}
}

// CleanName tidies a name's spacing, and refuses one that could not be shown on a line or told from nothing.
func CleanName(name string) (string, error) {
	if !utf8.ValidString(name) || len(name) > 16*MaxName {
		return "", problem.New(problem.BadRequest, "team.bad_name", "limit", MaxName)
	}
	name = norm.NFC.String(strings.Join(strings.Fields(name), " "))
	if nameKey(name) == "" || utf8.RuneCountInString(name) > MaxName || strings.ContainsFunc(name, isControl) {
		return "", problem.New(problem.BadRequest, "team.bad_name", "limit", MaxName)
	}
	return name, nil
}

func isControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// nameKey is the same for names that differ only in case, width, spacing or invisible characters.
func nameKey(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) || r == 0 {
			return -1
		}
		return r
	}, name)
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(visible))), " ")
}
