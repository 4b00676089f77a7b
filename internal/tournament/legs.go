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
	// ForfeitA and ForfeitB are "" for a side that did not forfeit.
	ForfeitA, ForfeitB game.Reason
}

// Legs returns, for each of t.Ties(round)[from:to], the matches that its totals count, in order.
func (r *Results) Legs(ctx context.Context, t *Tournament, round, from, to int) ([][]Leg, error) {
	rows, err := r.db.Legs(ctx, query.LegsParams{
		TournamentID: t.ID, Round: int64(round), FromSlot: int64(from), ToSlot: int64(to),
	})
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
		forfeits := [2]game.Reason{game.Reason(row.HomeForfeit), game.Reason(row.AwayForfeit)}
		legs[i] = append(legs[i], Leg{
			MatchID: row.ID, GoalsA: score.Of(side), GoalsB: score.Of(side.Other()),
			PointsA:  game.Points(game.ParseSide(row.Winner), side),
			ForfeitA: forfeits[side], ForfeitB: forfeits[side.Other()],
		})
	}
	return legs, err
}

// countForfeits fills in the forfeits of the ties that come after a round.
func (r *Results) countForfeits(ctx context.Context, t *Tournament, afterRound int) error {
	rows, err := r.db.ForfeitedLegs(ctx, t.ID, int64(afterRound), int64(t.Round))
	for _, row := range rows {
		tie := &t.Ties(int(row.Round))[row.Slot]
		a, b := row.HomeForfeit, row.AwayForfeit
		if row.HomeOwner != t.Entrants[tie.A].Owner {
			a, b = b, a
		}
		if a != "" {
			tie.ForfeitsA++
		}
		if b != "" {
			tie.ForfeitsB++
		}
	}
	return err
}

// Fixture is a tie's place in its tournament.
type Fixture struct {
	TournamentID, TournamentName string
	Round, Slot                  int
}

// FixtureOf finds the tie that a tournament's series plays.
func (r *Results) FixtureOf(ctx context.Context, seriesID string) (Fixture, error) {
	row, err := r.db.TieOfSeries(ctx, seriesID)
	return Fixture{row.TournamentID, row.Name, int(row.Round), int(row.Slot)}, err
}
