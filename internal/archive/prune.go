package archive

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/internal/store"
)

// Retention says what is kept. Official results, versions and tournament replays always are.
type Retention struct {
	// A team keeps its newest Simulations, and as many comparisons, for SimulationAge at most.
	Simulations   int
	SimulationAge time.Duration
	// ReplayAge is how long a boss or ladder match keeps its replay.
	ReplayAge time.Duration
}

// sourceGrace keeps code that a transaction may be about to refer to.
const sourceGrace = 5 * time.Minute

// Prune deletes what is no longer kept, in transactions small enough not to hold up other writers.
func (a *Archive) Prune(ctx context.Context, keep Retention) error {
	before := func(age time.Duration) int64 { return store.Now() - age.Milliseconds() }
	teams, err := a.db.Teams(ctx)
	if err != nil {
		return err
	}
	for _, team := range teams {
		err := a.untilNoneLeft(ctx, func(tx *store.Tx) (int64, error) {
			deleted, err := tx.PruneSimulations(ctx, team.ID, before(keep.SimulationAge), int32(keep.Simulations))
			if err != nil || deleted > 0 {
				return deleted, err
			}
			if err := tx.PruneComparisons(ctx, team.ID, before(keep.SimulationAge), int32(keep.Simulations)); err != nil {
				return 0, err
			}
			return 0, tx.PruneSources(ctx, team.ID, before(sourceGrace))
		})
		if err != nil {
			return err
		}
	}
	return a.untilNoneLeft(ctx, func(tx *store.Tx) (int64, error) {
		return tx.PruneReplays(ctx, before(keep.ReplayAge))
	})
}

func (a *Archive) untilNoneLeft(ctx context.Context, deleteSome func(*store.Tx) (int64, error)) error {
	for deleted := int64(1); deleted > 0; {
		err := a.db.Write(ctx, func(tx *store.Tx) (err error) {
			deleted, err = deleteSome(tx)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
