package quota

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

const (
	// Cooldown is the least time from the start of one simulation or comparison to the start of the team's next.
	Cooldown = 3 * time.Second
	// turnLease is how soon a team can play again if its server dies in mid-match.
	turnLease = 6 * time.Second
)

// Turn is a team's right to run one match. It has one at a time, on all servers together.
type Turn struct {
	// NextAt is when the cooldown ends, if the turn is committed.
	NextAt time.Time

	gate           *Gate
	teamID         string
	began          time.Time
	cooldownBefore int64
	cpu            time.Duration
	stopRenewing   func()
	over           bool
}

// Begin takes a team's turn, or says how long to wait. The caller defers End.
// A turn without the cooldown neither waits for it nor spends it.
func (g *Gate) Begin(ctx context.Context, teamID string, withCooldown bool) (*Turn, error) {
	turn := &Turn{gate: g, teamID: teamID, began: time.Now()}
	// Most refusals are decided here, without the write lock.
	used, err := g.db.Quota(ctx, teamID)
	if err == nil {
		err = admit(used, withCooldown)
	}
	if err != nil {
		return nil, err
	}
	// A client that hangs up during the commit must not leave the turn taken.
	ctx = context.WithoutCancel(ctx)
	err = g.db.Write(ctx, func(tx *store.Tx) error {
		if used, err = tx.LockQuota(ctx, teamID); err != nil {
			return err
		}
		if err := admit(used, withCooldown); err != nil {
			return err
		}
		turn.cooldownBefore, turn.NextAt = used.CooldownUntil, store.Time(used.CooldownUntil)
		if withCooldown {
			turn.NextAt = store.Time(turn.began.Add(Cooldown).UnixMilli())
		}
		return turn.renew(ctx, tx)
	})
	if err != nil {
		return nil, err
	}
	turn.stopRenewing = store.Repeatedly(turnLease/3, func() {
		// If this fails, the team at worst starts its next simulation early.
		_ = g.db.Write(ctx, func(tx *store.Tx) error { return turn.renew(ctx, tx) })
	})
	return turn, nil
}

func admit(used query.Quota, withCooldown bool) error {
	cooling := until(used.CooldownUntil)
	switch {
	case withCooldown && cooling > 0:
		return problem.Wait(problem.Cooldown, "quota.cooldown", cooling, "cooldown", Cooldown.Seconds())
	case until(used.PlayingUntil) > 0:
		return problem.Wait(problem.Cooldown, "quota.playing", time.Second)
	default:
		return checkAllowance(used.AskedCpuPaidAt)
	}
}

func (t *Turn) renew(ctx context.Context, tx *store.Tx) error {
	return tx.SetTurn(ctx, t.teamID, t.NextAt.UnixMilli(), store.Now()+turnLease.Milliseconds())
}

// Play waits briefly for a core, then plays the match to its end even if the client hangs up: otherwise its CPU
// would be free.
func (t *Turn) Play(ctx context.Context, tenant string, spec match.Spec) (*match.Report, error) {
	waiting, cancel := context.WithDeadline(ctx, t.began.Add(maxWait))
	defer cancel()
	if err := t.gate.matches.take(waiting); err != nil {
		return nil, err
	}
	defer t.gate.matches.release()
	report, err := t.gate.pool.Play(context.WithoutCancel(ctx), tenant, spec)
	if err != nil {
		return nil, err
	}
	t.cpu += CPUOf(report)
	return report, nil
}

// Commit ends the turn, and stores what it produced in the same transaction.
func (t *Turn) Commit(ctx context.Context, keep func(context.Context, *store.Tx) error) error {
	err := t.settle(ctx, t.NextAt.UnixMilli(), keep)
	t.over = err == nil
	return err
}

// End gives back the cooldown of a turn that was not committed. Its CPU is charged all the same.
func (t *Turn) End(ctx context.Context) {
	if !t.over {
		// If this fails, the turn lapses with its lease.
		_ = t.settle(ctx, t.cooldownBefore, func(context.Context, *store.Tx) error { return nil })
	}
}

func (t *Turn) settle(ctx context.Context, cooldownUntil int64, keep func(context.Context, *store.Tx) error) error {
	ctx = context.WithoutCancel(ctx)
	t.stopRenewing()
	return t.gate.db.Write(ctx, func(tx *store.Tx) error {
		if err := keep(ctx, tx); err != nil {
			return err
		}
		if err := Charge(ctx, tx, t.teamID, t.cpu); err != nil {
			return err
		}
		return tx.SetTurn(ctx, t.teamID, cooldownUntil, 0)
	})
}
