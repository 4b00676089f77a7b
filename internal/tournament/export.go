package tournament

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/spreadsheet"
)

func cells(values ...any) []string {
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = fmt.Sprint(value)
	}
	return row
}

// WriteStandings writes the table, as it stands, for a spreadsheet.
func (t *Tournament) WriteStandings(w io.Writer) error {
	rows := [][]string{strings.Fields("rank team version seeding points ties_won ties_drawn ties_lost byes " +
		"goals_for goals_against tie_break withdrawn")}
	for _, s := range t.Standings(t.Round) {
		entrant := t.Entrants[s.Entrant]
		rows = append(rows, cells(s.Rank, entrant.Name, entrant.Version, s.Entrant+1,
			s.Points, s.Won, s.Drawn, s.Lost, s.Byes, s.GoalsFor, s.GoalsAgainst, s.TieBreak, t.Withdrawn(s.Entrant)))
	}
	return spreadsheet.Write(w, rows)
}

// WriteMatches writes every match played so far, for a spreadsheet. Goals have a column each: 2-1 would become a date.
func (r *Results) WriteMatches(ctx context.Context, t *Tournament, w io.Writer) error {
	rows := [][]string{strings.Fields("round home away home_goals away_goals winner " +
		"home_forfeit away_forfeit seed match_id played_at")}
	for round := 1; round <= t.Round; round++ {
		for _, tie := range t.Ties(round) {
			if tie.Played == 0 {
				continue
			}
			matches, err := r.archive.OfSeries(ctx, tie.SeriesID)
			if err != nil {
				return err
			}
			for _, m := range matches {
				winner := ""
				if m.Winner != game.Nobody {
					winner = m.Bots[m.Winner].Name
				}
				rows = append(rows, cells(round, m.Bots[game.Home].Name, m.Bots[game.Away].Name,
					m.Score.Home, m.Score.Away, winner, m.Forfeits[game.Home], m.Forfeits[game.Away],
					m.Seed, m.ID, m.PlayedAt.Format(time.RFC3339)))
			}
		}
	}
	return spreadsheet.Write(w, rows)
}

// WriteSources writes a zip of the entrants' code, which is for the operator's eyes only.
func (r *Results) WriteSources(ctx context.Context, t *Tournament, w io.Writer) error {
	files := zip.NewWriter(w)
	for seeding, entrant := range t.Entrants {
		source, err := r.archive.Source(ctx, entrant)
		if err != nil {
			return err
		}
		name := fmt.Sprintf("%03d-%s-v%d.js", seeding+1, fileName(entrant.Name), entrant.Version)
		file, err := files.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: t.StartsAt})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, source); err != nil {
			return err
		}
	}
	return files.Close()
}

// fileName keeps a name's letters and digits, in any script, so that it is one plain file on every system.
func fileName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			return r
		}
		return '_'
	}, name)
}
