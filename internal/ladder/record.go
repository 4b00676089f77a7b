package ladder

import (
	"context"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Rate adds a match to the totals that ratings are fitted from, and clears a boss that has been beaten.
// It is a series.Rate.
func Rate(ctx context.Context, tx *store.Tx, row query.Series, played *archive.Record, sideOfA game.Side) error {
	pairing, side := query.AddToPairingParams{League: row.League, A: row.A, B: row.B, UpdatedAt: store.Now()}, sideOfA
	if row.A > row.B {
		pairing.A, pairing.B, side = row.B, row.A, sideOfA.Other()
	}
	switch played.Winner {
	case side:
		pairing.Wins = 1
	case game.Nobody:
		pairing.Draws = 1
	default:
		pairing.Losses = 1
	}
	if played.Kind == archive.Ladder {
		pairing.LadderMatches = 1
	}
	if err := tx.AddToPairing(ctx, pairing); err != nil {
		return err
	}
	if played.Kind != archive.Boss || row.FinishedAt == 0 || !series.Won(row) {
		return nil
	}
	beaten, _ := bots.FindBoss(played.Bots[sideOfA.Other()].Owner) // a boss is never withdrawn
	return tx.ClearBoss(ctx, row.Sponsor, row.League, int64(beaten.Level))
}
