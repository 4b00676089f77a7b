package quota

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

const friendlyCPU = 20 * time.Millisecond

func friendly(context.Context) (time.Duration, error) { return friendlyCPU, nil }

func passes(context.Context) error { return nil }

// setUp returns a gate with one core, and makes the teams a and b.
func setUp(t *testing.T, db *store.DB) *Gate {
	for _, id := range []string{"a", "b"} {
		write(t, db, func(tx *store.Tx) error {
			_, err := tx.InsertTeam(t.Context(), query.InsertTeamParams{ID: id, NameKey: id, KeyHash: id})
			return errors.Join(err, tx.InsertQuota(t.Context(), id))
		})
	}
	return NewGate(db, 1)
}

func write(t *testing.T, db *store.DB, change func(*store.Tx) error) {
	t.Helper()
	if err := db.Write(t.Context(), change); err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, gate *Gate, teamID string, withCooldown bool) *Turn {
	t.Helper()
	turn, err := gate.Begin(t.Context(), teamID, withCooldown)
	if err != nil {
		t.Fatal(err)
	}
	return turn
}

func TestTheCooldownIsPerTeamSharedByServersAndNotExtendedByRefusals(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		ctx, gate := t.Context(), setUp(t, db)
		otherServer := NewGate(db, 1)
		turn := begin(t, gate, "a", true)
		if _, err := otherServer.Begin(ctx, "a", false); !problem.Has(err, problem.Cooldown) {
			t.Errorf("while one runs: %v", err)
		}
		begin(t, otherServer, "b", true).End(ctx)
		write(t, db, func(tx *store.Tx) error { return turn.Spend(ctx, tx) })
		turn.End(ctx)

		_, err := otherServer.Begin(ctx, "a", true)
		refusal, ok := errors.AsType[*problem.Error](err)
		if !ok || refusal.Code != problem.Cooldown || refusal.RetryAfter > Cooldown {
			t.Errorf("afterwards: %v", err)
		}
		begin(t, gate, "a", false).End(ctx)
		if used, _ := db.Quota(ctx, "a"); used.CooldownUntil != turn.NextAt.UnixMilli() || used.PlayingUntil != 0 {
			t.Errorf("the quota became %+v", used)
		}
	})
}

func TestAFullServerRefusesWithoutSpendingTheCooldown(t *testing.T) {
	ctx, db := t.Context(), storetest.Open(t, storetest.SQLite(t))
	gate := setUp(t, db)
	if err := gate.matches.take(ctx); err != nil {
		t.Fatal(err)
	}
	turn := begin(t, gate, "a", true)
	if err := turn.OnCore(ctx, friendly); !problem.Has(err, problem.Busy) {
		t.Errorf("got %v", err)
	}
	turn.End(ctx)
	if err := gate.OnCheckCore(ctx, "a", passes); err != nil {
		t.Errorf("a check waited for a match: %v", err)
	}

	gate.matches.waiting.Store(waitersPerCore)
	if err := gate.matches.take(context.Background()); !problem.Has(err, problem.Busy) { // it would wait for ever
		t.Errorf("with a full queue: %v", err)
	}
	gate.matches.waiting.Store(0)
	gate.matches.release()
	begin(t, gate, "a", true).End(ctx)
}

func TestCPUIsChargedEvenIfTheClientHangsUpAndThenRefusesEverything(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		gate := setUp(t, db)
		write(t, db, func(tx *store.Tx) error { return Charge(t.Context(), tx, "a", AskedBurst/2) })
		before, _ := db.Quota(t.Context(), "a")

		ctx, hangUp := context.WithCancel(t.Context())
		turn := begin(t, gate, "a", true)
		err := turn.OnCore(ctx, friendly)
		hangUp()
		turn.End(ctx)
		after, _ := db.Quota(t.Context(), "a")
		charged := after.AskedCpuPaidAt - before.AskedCpuPaidAt
		if err != nil || charged == 0 || charged != (AskedShare*friendlyCPU).Milliseconds() {
			t.Fatalf("charged %d ms, %v", charged, err)
		}

		ctx = t.Context()
		write(t, db, func(tx *store.Tx) error {
			err := Charge(ctx, tx, "a", AskedBurst)
			if delay, _ := BackgroundDelay(ctx, tx, "a"); delay < AskedBurst {
				t.Errorf("background work rests for %v", delay)
			}
			return err
		})
		_, simulating := gate.Begin(ctx, "a", false)
		checking := gate.OnCheckCore(ctx, "a", passes)
		if !problem.Has(simulating, problem.RateLimited) || !problem.Has(checking, problem.RateLimited) {
			t.Errorf("over the allowance: %v, %v", simulating, checking)
		}
		begin(t, gate, "b", true).End(ctx)
	})
}

func TestAThrottleForgetsOnlyKeysThatHaveRecovered(t *testing.T) {
	throttle := NewThrottle(2, time.Hour)
	first, second := throttle.Take("a"), throttle.Take("a")
	if first != 0 || second != 0 || throttle.Take("a") < 59*time.Minute {
		t.Error("the burst is not 2")
	}
	quick := NewThrottle(1, time.Nanosecond)
	for range 5000 {
		throttle.Take(store.NewID())
		quick.Take(store.NewID())
	}
	if throttle.Take("a") == 0 || len(quick.buckets) > 2048 {
		t.Errorf("a was forgotten, or %d recovered keys are held", len(quick.buckets))
	}
}

func TestQueuedWorkRestsOnlyWhileSimulationsWaitAndNeverForGood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // the clock is a fake one
		gate, failure := NewGate(nil, 1), errors.New("the step's own")
		restAfter := func(work time.Duration) time.Duration {
			began := time.Now()
			err := gate.Yielding(func(context.Context, string) error {
				time.Sleep(work)
				return failure
			})(t.Context(), "id")
			if !errors.Is(err, failure) {
				t.Errorf("got %v", err)
			}
			return (time.Since(began) - work).Truncate(100 * time.Millisecond)
		}
		if rest := restAfter(time.Second); rest != 0 {
			t.Errorf("with nobody waiting: %v", rest)
		}
		gate.matches.waiting.Store(1)
		short, long := restAfter(100*time.Millisecond), restAfter(time.Minute)
		if short != 300*time.Millisecond || long != maxRest {
			t.Errorf("with a simulation waiting: %v and %v", short, long)
		}
		time.AfterFunc(1500*time.Millisecond, func() { gate.matches.waiting.Store(0) })
		if rest := restAfter(time.Second); rest != 500*time.Millisecond {
			t.Errorf("when the queue empties: %v", rest)
		}
	})
}
