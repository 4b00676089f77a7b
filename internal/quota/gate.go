package quota

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/store"
)

const (
	// maxWait leaves room for the rest of a request within the two seconds promised for a 503.
	maxWait = 1500 * time.Millisecond
	// waitersPerCore is more than a core can serve in maxWait, so those beyond it are refused at once.
	waitersPerCore = 64
	// While simulations queue, a queued step is followed by a rest this many times as long, up to maxRest. So they
	// get about four fifths of the machine when they need it, and queued work is never starved.
	restFactor = 3
	maxRest    = 2 * time.Second
)

// Gate admits the requests that run a team's code.
type Gate struct {
	db *store.DB
	// Checks have cores of their own, so that saving a draft never waits for a match.
	matches, checks *cores
	checking        sync.Map // team id -> *cores, of one
}

// NewGate lets this many simulations run at once.
func NewGate(db *store.DB, workers int) *Gate {
	return &Gate{db: db, matches: newCores(workers), checks: newCores(workers)}
}

// OnCheckCore runs a check of a team's code once it has a core, and one at a time. The caller Charges for it.
// The check runs to its end even if the client hangs up: otherwise its CPU would be free.
func (g *Gate) OnCheckCore(ctx context.Context, teamID string, check func(context.Context) error) error {
	used, err := g.db.Quota(ctx, teamID)
	if err != nil {
		return err
	}
	if err := checkAllowance(used.AskedCpuPaidAt); err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	own, _ := g.checking.LoadOrStore(teamID, newCores(1))
	for _, needed := range []*cores{own.(*cores), g.checks} {
		if err := needed.take(waiting); err != nil {
			return err
		}
		defer needed.release()
	}
	return check(context.WithoutCancel(ctx))
}

// Yielding makes a step give way to simulations, whose callers are waiting.
func (g *Gate) Yielding(step queue.Step) queue.Step {
	return func(ctx context.Context, id string) error {
		began := time.Now()
		err := step(ctx, id)
		resting, cancel := context.WithTimeout(ctx, min(restFactor*time.Since(began), maxRest))
		defer cancel()
		for g.matches.waiting.Load() > 0 && resting.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		return err
	}
}

// cores is a first-come, first-served semaphore with a short queue.
type cores struct {
	taken   chan struct{}
	waiting atomic.Int64
}

func newCores(n int) *cores { return &cores{taken: make(chan struct{}, n)} }

// take refuses as busy when the queue is full or ctx ends.
func (c *cores) take(ctx context.Context) error {
	defer c.waiting.Add(-1)
	if c.waiting.Add(1) <= int64(waitersPerCore*cap(c.taken)) {
		select {
		case c.taken <- struct{}{}:
			return nil
		case <-ctx.Done():
		}
	}
	return problem.Wait(problem.Busy, "quota.busy", 2*time.Second)
}

func (c *cores) release() { <-c.taken }
