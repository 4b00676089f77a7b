package tournament

import (
	"context"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Unsealed returns Results that read every round, revealed or not. They are for the host alone.
func (r *Results) Unsealed() *Results {
	return &Results{db: r.db, archive: r.archive.Unsealed(), unsealed: true}
}

func isSealed(row query.Tournament) bool {
	return row.Sealed && (row.Revealed == 0 || row.Revealed < row.Rounds)
}

// shown winds a sealed tournament back to its last revealed round. All else is read up to the round in this row, so
// nothing later is ever loaded: no result, no pairing, and no sign of how far the play has come.
func (r *Results) shown(row query.Tournament) query.Tournament {
	if r.unsealed || !isSealed(row) {
		return row
	}
	if row.Round = row.Revealed; Status(row.Status) == Finished {
		row.Status = string(Running)
	}
	return row
}

// Revealable is how many rounds can be revealed: those that are over, which in a cancelled tournament is all it began.
func (t *Tournament) Revealable() int {
	if t.Status == Cancelled {
		return t.Round
	}
	return t.FinishedRounds()
}

// Reveal makes a sealed tournament public up to a round. It does nothing if that much already is.
func (o *Organiser) Reveal(ctx context.Context, id string, round int, also ...Sequel) error {
	return o.db.Write(ctx, func(tx *store.Tx) error {
		t, err := lock(ctx, tx, id)
		switch {
		case err != nil || !t.Sealed || round <= t.Revealed:
			return err
		case round > t.Revealable():
			return problem.New(problem.Conflict, "tournament.not_played",
				"round", round, "name", t.Name, "played", t.Revealable())
		}
		if err := tx.RevealRounds(ctx, id, int64(round)); err != nil {
			return err
		}
		return t.follow(tx, also)
	})
}
