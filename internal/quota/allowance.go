// Package quota shares the server between teams: the cooldown, the CPU allowances, and the cores that serve requests.
//
// An allowance is kept as one time: when the CPU used so far will be paid off. It lives in the database, so it
// holds across restarts and across servers.
package quota

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
)

// A team may ask for a second of CPU in every AskedShare seconds, and may run AskedBurst of CPU ahead of that.
// Simulations, comparisons, ticks and checks all count, with the opponent's CPU as well as its own.
const (
	AskedShare = 2
	AskedBurst = 60 * time.Second
)

// A team whose official matches run MatchBurst of CPU ahead of a second in every MatchShare is heavy.
// It is refused nothing, but plays in the slow lane.
const (
	MatchShare = 10
	MatchBurst = 10 * time.Second
	// maxMatchDebt is how soon a team that has stopped being slow is forgiven.
	maxMatchDebt = 15 * time.Minute
)

func until(milliseconds int64) time.Duration { return time.Until(store.Time(milliseconds)) }

func checkAllowance(paidAt int64) error {
	if wait := until(paidAt) - AskedShare*AskedBurst; wait > 0 {
		return problem.Wait(problem.RateLimited, "quota.allowance", wait, "share", AskedShare)
	}
	return nil
}

// CPUOf is what a whole match cost.
func CPUOf(report *match.Report) time.Duration {
	cpu := report.Bots[0].CPU + report.Bots[1].CPU
	if report.Profile != nil {
		cpu += report.Profile.Overhead
	}
	return cpu
}

// Charge takes CPU that a team asked for from its allowance.
func Charge(ctx context.Context, tx *store.Tx, teamID string, cpu time.Duration) error {
	return tx.ChargeAskedCPU(ctx, store.Now(), (AskedShare * cpu).Milliseconds(), teamID)
}

// BackgroundDelay is how long a team's background work should rest, so as to leave half its burst for simulations.
func BackgroundDelay(ctx context.Context, tx *store.Tx, teamID string) (time.Duration, error) {
	used, err := tx.Quota(ctx, teamID)
	return max(0, until(used.AskedCpuPaidAt)-AskedShare*AskedBurst/2), err
}

// ChargeMatch counts the CPU of an official match against a team.
func ChargeMatch(ctx context.Context, tx *store.Tx, teamID string, cpu time.Duration) error {
	used, err := tx.LockQuota(ctx, teamID)
	if err != nil {
		return err
	}
	debt := min(max(0, until(used.MatchCpuPaidAt))+MatchShare*cpu, maxMatchDebt)
	return tx.SetMatchCPU(ctx, teamID, store.Now()+debt.Milliseconds())
}

// IsHeavy reports whether a team with this debt for official matches belongs in the slow lane.
func IsHeavy(matchCPUPaidAt int64) bool { return until(matchCPUPaidAt) > MatchShare*MatchBurst }
