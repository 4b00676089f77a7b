package quota

import (
	"context"
	"time"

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
	// NextAt is when the cooldown ends, if the turn is spent.
	NextAt time.Time

	gate           *Gate
	teamID         string
	began          time.Time
	cooldownBefore int64
	cpu            time.Duration
	spent          bool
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

// OnCore waits briefly for a core, and then runs play, which returns the CPU that it used. It runs to its end even
// if the client hangs up: otherwise its CPU would be free.
func (t *Turn) OnCore(ctx context.Context, play func(context.Context) (time.Duration, error)) error {
	waiting, cancel := context.WithDeadline(ctx, t.began.Add(maxWait))
	defer cancel()
	if err := t.gate.matches.take(waiting); err != nil {
		return err
	}
	defer t.gate.matches.release()
	ctx = context.WithoutCancel(ctx)
	defer store.Repeatedly(turnLease/3, func() {
		// If this fails, the team at worst starts its next simulation early.
		_ = t.gate.db.Write(ctx, func(tx *store.Tx) error { return t.renew(ctx, tx) })
	})()
	cpu, err := play(ctx)
	t.cpu += cpu
	return err
}

// Spend ends the turn and starts its cooldown. It is the last step of the transaction that stores what it produced.
func (t *Turn) Spend(ctx context.Context, tx *store.Tx) error {
	err := t.settle(ctx, tx, t.NextAt.UnixMilli())
	t.spent = err == nil
	return err
}

// End gives back the cooldown of a turn that was not spent. Its CPU is charged all the same.
func (t *Turn) End(ctx context.Context) {
	if ctx = context.WithoutCancel(ctx); !t.spent {
		// If this fails, the turn lapses with its lease.
		_ = t.gate.db.Write(ctx, func(tx *store.Tx) error { return t.settle(ctx, tx, t.cooldownBefore) })
	}
}

func (t *Turn) settle(ctx context.Context, tx *store.Tx, cooldownUntil int64) error {
	if err := Charge(ctx, tx, t.teamID, t.cpu); err != nil {
		return err
	}
	return tx.SetTurn(ctx, t.teamID, cooldownUntil, 0)
}
