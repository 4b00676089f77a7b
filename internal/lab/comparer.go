package lab

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// stepCPU is how much a comparison plays before it lets the next one in the queue have a go.
const stepCPU = 500 * time.Millisecond

// StepComparison plays a comparison's next few matches. It is a queue.Step.
func (l *Lab) StepComparison(ctx context.Context, id string) error {
	row, err := l.db.Comparison(ctx, id)
	if err != nil || Status(row.Status) != Running {
		return err
	}
	c, err := comparisonFromRow(row)
	if err != nil {
		return err
	}

	var cpu time.Duration
	var failure error
	for c.Status == Running && cpu < stepCPU {
		fixture := c.Plan.Fixture(c.Played())
		sides := compare.Sides(fixture, c.LineUp)
		spec, err := l.archive.Spec(ctx, game.FindLeague(c.Plan.League), fixture.Seed, sides)
		if err != nil {
			return err
		}
		report, err := l.pool.Play(ctx, archive.Tenant(sides[0], sides[1]), c.Plan.Spec(fixture, spec.Sources))
		if err != nil { // if it is because ctx has ended, nothing is saved below
			c.Status, failure = Failed, err
			break
		}
		cpu += quota.CPUOf(report)
		outcome := fixture.Outcome(report)
		outcome.Why = c.readable(fixture.Subject, outcome.Why)
		outcome.OppWhy = c.readable(fixture.Opponent, outcome.OppWhy)
		if c.outcomes = append(c.outcomes, outcome); c.Plan.Over(c.outcomes) || c.cpu+cpu > MaxCompareCPU {
			c.Status = Done
		}
	}
	return errors.Join(failure, l.db.Write(ctx, func(tx *store.Tx) error {
		return l.advance(ctx, tx, c, row.Played, cpu)
	}))
}

// advance charges for a step's CPU, and saves it unless another worker has, or the comparison was cancelled meanwhile.
func (l *Lab) advance(ctx context.Context, tx *store.Tx, c *Comparison, playedBefore int64, cpu time.Duration) error {
	if err := quota.Charge(ctx, tx, c.teamID, cpu); err != nil {
		return err
	}
	outcomes, _ := json.Marshal(c.outcomes) // plain data
	saved, err := tx.AdvanceComparison(ctx, query.AdvanceComparisonParams{
		ID: c.ID, PlayedBefore: playedBefore, Played: int64(c.Played()),
		Status: string(c.Status), Outcomes: string(outcomes), CpuMs: (c.cpu + cpu).Milliseconds(),
	})
	if err != nil || saved == 0 {
		return err
	}
	if c.Status != Running {
		return queue.Finish(ctx, tx, c.ID)
	}
	return l.enqueueComparison(ctx, tx, c.ID, c.teamID)
}

func (l *Lab) enqueueComparison(ctx context.Context, tx *store.Tx, id, teamID string) error {
	delay, err := quota.BackgroundDelay(ctx, tx, teamID)
	if err != nil {
		return err
	}
	return l.queue.Enqueue(ctx, tx, queue.Task{
		ID: id, Kind: queue.CompareTask, Lane: queue.CompareLane, Priority: 4, Delay: delay,
	})
}

// readable keeps no more of another team's forfeit than the public events tell.
func (c *Comparison) readable(bot int, why *compare.Forfeit) *compare.Forfeit {
	if owner := c.LineUp[bot].TeamID(); why == nil || owner == c.teamID || owner == "" {
		return why
	}
	return &compare.Forfeit{Tick: why.Tick, Reason: why.Reason}
}
