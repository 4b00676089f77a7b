package queue

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// While a tournament is being played, another official step is followed by a rest this many times as long, up to
	// longestRest. So the tournament gets about three quarters of the machine, and nothing waits long for a worker.
	restFactor  = 3
	longestRest = time.Second
	// roundGap is longer than the pause between two of a tournament's steps or rounds.
	roundGap = 500 * time.Millisecond
)

// rightOfWay shares one process's cores between tournaments and the other official matches.
type rightOfWay struct {
	ties    atomic.Int64 // tournament steps that are running
	lastTie atomic.Pointer[time.Time]
}

// run does a step of a lane, and then rests if that lane has to give way.
func (r *rightOfWay) run(ctx context.Context, lane Lane, step func() error) error {
	if lane == TournamentLane || lane == SlowTournamentLane {
		r.ties.Add(1)
		defer r.ties.Add(-1)
		defer func() { r.lastTie.Store(new(time.Now())) }()
		return step()
	}
	began := time.Now()
	err := step()
	if last := r.lastTie.Load(); lane != CompareLane &&
		(r.ties.Load() > 0 || last != nil && time.Since(*last) < roundGap) {
		select {
		case <-time.After(min(restFactor*time.Since(began), longestRest)):
		case <-ctx.Done():
		}
	}
	return err
}
