package tournament

import (
	"context"

	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
)

// Withdrawn reports whether an entrant was disabled while the tournament ran. Enabling it again does not undo that.
func (t *Tournament) Withdrawn(entrant int) bool { return t.withdrawnIn[entrant] > 0 }

// WithdrawDisabled takes disabled teams out of the running tournaments at once, as a server's next Pass would.
// It returns the names of the tournaments that this changed.
func (o *Organiser) WithdrawDisabled(ctx context.Context) (names []string, err error) {
	all, err := o.db.Tournaments(ctx)
	for _, row := range all {
		if err != nil || Status(row.Status) != Running {
			continue
		}
		err = o.db.Write(ctx, func(tx *store.Tx) error {
			t, err := lock(ctx, tx, row.ID)
			if err != nil || !t.mustWithdraw() {
				return err
			}
			names = append(names, t.Name)
			return t.withdraw(ctx, tx)
		})
	}
	return names, err
}

// mustWithdraw is false once the last tie is decided, since the result then stands.
func (t *Tournament) mustWithdraw() bool {
	return len(t.leaving) > 0 && t.Status == Running && t.FinishedRounds() < t.Rounds
}

// withdraw marks the entrants who are leaving, and stops their undecided ties.
func (t *Tournament) withdraw(ctx context.Context, tx *store.Tx) error {
	for _, entrant := range t.leaving {
		t.withdrawnIn[entrant] = t.Round
		if err := tx.WithdrawEntrant(ctx, t.ID, int64(entrant), int64(t.Round)); err != nil {
			return err
		}
	}
	for _, tie := range t.Ties(t.Round) {
		if tie.Done || !t.Withdrawn(tie.A) && !t.Withdrawn(tie.B) {
			continue
		}
		if err := series.Stop(ctx, tx, tie.SeriesID); err != nil {
			return err
		}
		if err := tx.WithdrawFromTie(ctx, tie.SeriesID, t.Withdrawn(tie.A), t.Withdrawn(tie.B)); err != nil {
			return err
		}
	}
	return nil
}
