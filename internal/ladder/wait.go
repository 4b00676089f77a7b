package ladder

import (
	"context"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
)

// Cause is what a challenge waits for.
type Cause string

// The causes.
const (
	ForWorker      Cause = "worker"       // no process plays queued matches
	ForMatches     Cause = "matches"      // other teams' series come first
	ForSlowMatches Cause = "slow_matches" // likewise, in the slow lane
	ForOwnMatches  Cause = "own_matches"  // a team is in one series at a time
)

// Wait is why a challenge is not being played.
type Wait struct {
	For Cause
	// Ahead is how many series come first.
	Ahead int
}

// Message explains the wait in a sentence.
func (w Wait) Message() locale.Message { return locale.M("waiting."+string(w.For), "count", w.Ahead) }

// Tried reports whether a version has had its one challenge of the next boss.
func (p Progress) Tried(version int) bool {
	return slices.ContainsFunc(p.Challenges, func(c Challenge) bool {
		return c.Version == version && c.Boss == p.Next.Key && c.Finished
	})
}

func (l *Ladder) wait(ctx context.Context, of team.Team, league *game.League, p Progress) (*Wait, error) {
	version := of.In(league).ActiveVersion
	begun := len(p.Challenges) > 0 && !p.Challenges[0].Finished
	due := version > 0 && p.Next != nil && p.HeldUntil.IsZero() && !p.Tried(version)
	if !begun && !due {
		return nil, nil
	}
	occupying, err := l.db.OccupyingSeries(ctx, league.Name, of.ID, int64(version))
	if store.IsMissing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	queued, err := l.queue.Waiting(ctx, occupying.ID)
	switch {
	case err != nil:
		return nil, err
	case queued != nil && queued.Unattended:
		return &Wait{ForWorker, queued.Ahead}, nil
	case queued != nil && queued.Lane == queue.SlowLane:
		return &Wait{ForSlowMatches, max(1, queued.Ahead)}, nil
	case queued != nil:
		return &Wait{ForMatches, max(1, queued.Ahead)}, nil
	case (!begun || due && p.Challenges[0].Version != version) &&
		time.Since(store.Time(occupying.CreatedAt)) > queue.Patience:
		return &Wait{ForOwnMatches, 1}, nil
	}
	return nil, nil
}
