package tournament

import (
	"context"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Leg is one match of a tie, seen from the tie's A, whichever side it played.
type Leg struct {
	MatchID        string
	GoalsA, GoalsB int
	PointsA        float64
}

// Legs returns, for each of t.Ties(round)[from:to], the matches that its totals count, in order.
func (c *Results) Legs(ctx context.Context, t *Tournament, round, from, to int) ([][]Leg, error) {
	rows, err := c.db.Legs(ctx, query.LegsParams{TournamentID: t.ID, Round: int64(round), FromSlot: int64(from), ToSlot: int64(to)})
	legs := make([][]Leg, to-from)
	for _, row := range rows {
		tie, i := t.Ties(round)[row.Slot], int(row.Slot)-from
		if len(legs[i]) == tie.Played {
			continue // it was recorded after t was read
		}
		score, side := game.Score{Home: int(row.HomeGoals), Away: int(row.AwayGoals)}, game.Away
		if row.HomeOwner == t.Entrants[tie.A].Owner {
			side = game.Home
		}
		legs[i] = append(legs[i], Leg{
			MatchID: row.ID, GoalsA: score.Of(side), GoalsB: score.Of(side.Other()), PointsA: game.Points(game.ParseSide(row.Winner), side),
		})
	}
	return legs, err
}
