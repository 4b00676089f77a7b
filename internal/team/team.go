// Package team holds accounts, drafts and versions.
//
// Only Publisher can change what plays in official matches. It is a type of its own so that the agent API, which is
// given only a Directory and Drafts, cannot publish.
package team

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// MaxName is the longest name of a team or a tournament, in characters.
const MaxName = 60

// Team is an account as it was when it was read.
type Team struct {
	ID, Name  string
	Disabled  bool
	DraftHash string
	// KeyMark changes whenever the key does.
	KeyMark   string
	CreatedAt time.Time

	entries map[*game.League]Entry
}

// Entry is how a team stands in one league.
type Entry struct {
	ActiveVersion int // 0 before its first publish there
	BossesCleared int // bosses fall in order
}

// In returns the team's entry in a league, which every team may enter.
func (t Team) In(league *game.League) Entry { return t.entries[league] }

// Leagues lists those in which the team has an active version, lowest first.
func (t Team) Leagues() []*game.League {
	return slices.DeleteFunc(slices.Clone(game.Leagues), func(l *game.League) bool {
		return t.In(l).ActiveVersion == 0
	})
}

// Graduated reports whether the team has cleared all of a league's bosses.
func (t Team) Graduated(league *game.League) bool {
	return t.In(league).BossesCleared >= len(bots.Of(league))
}

// Promotion is the league that the team should now be told of, or nil: the one above, once the team has reached this
// one's summit, which may hold it for weeks, and until it publishes there.
func (t Team) Promotion(from *game.League) *game.League {
	if above := from.Above(); above != nil && t.In(from).AtSummit(from) && t.In(above).ActiveVersion == 0 {
		return above
	}
	return nil
}

// AtSummit reports whether the bosses that teach a league are all cleared.
func (e Entry) AtSummit(league *game.League) bool {
	return e.BossesCleared >= len(bots.Of(league))-summitBosses
}

// summitBosses end each league. Those below them teach it.
const summitBosses = 2

// LatestLeague is the league of the team's newest active version, or the lowest if it has none.
func (t Team) LatestLeague() *game.League {
	return slices.MaxFunc(game.Leagues, func(a, b *game.League) int {
		return t.In(a).ActiveVersion - t.In(b).ActiveVersion
	})
}

// load completes a team's row with its entries.
func load(ctx context.Context, q *query.Queries, row query.Team) (Team, error) {
	team := Team{
		ID: row.ID, Name: row.Name, Disabled: row.Disabled, DraftHash: row.DraftHash,
		CreatedAt: store.Time(row.CreatedAt),
		KeyMark:   keyMark(row.KeyHash), entries: map[*game.League]Entry{},
	}
	entries, err := q.TeamLeagues(ctx, row.ID)
	for _, entry := range entries {
		team.entries[game.FindLeague(entry.League)] = Entry{int(entry.ActiveVersion), int(entry.BossesCleared)}
	}
	return team, err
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
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, name)
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(visible))), " ")
}
