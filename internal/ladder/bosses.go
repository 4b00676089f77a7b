package ladder

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

const (
	// ChallengePairs is the length of a boss challenge. More than half the points clears the boss.
	ChallengePairs = 3
	// FailedChallenges is how many a team may fail within FailureWindow. Its next then waits for the oldest to lapse.
	FailedChallenges = 5
	// FailureWindow goes with FailedChallenges.
	FailureWindow = time.Hour
)

// storeBosses returns each boss's version, adding one for a boss whose code or rating is new with this release.
// A version with no uncertainty is an anchor of the scale.
func storeBosses(ctx context.Context, db *store.DB) ([]query.Version, error) {
	versions := make([]query.Version, len(bots.Of(game.Lowest())))
	return versions, db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.LockScheduling(ctx); err != nil {
			return err
		}
		for i, boss := range bots.Of(game.Lowest()) {
			code := team.Draft{Code: boss.Source, Hash: script.Hash(boss.Source)}
			version, err := tx.VersionByHash(ctx, boss.Key, code.Hash)
			if store.IsMissing(err) || err == nil && version.Rating != int64(boss.Rating) {
				version, err = team.AddVersion(ctx, tx, boss.Key, code, rating.Estimate{Rating: boss.Rating})
			}
			if err != nil {
				return err
			}
			versions[i] = version
		}
		return nil
	})
}

// challenges sends each free team against its next boss, once for each version, and marks those teams busy.
func (s *Scheduler) challenges(ctx context.Context, contenders []contender) ([]series.Plan, error) {
	var plans []series.Plan
	for i, c := range contenders {
		if c.busy || int(c.BossesCleared) >= len(s.bosses) || s.pairIsDue[c.TeamID] && s.inPlacement(c.VersionID) {
			continue
		}
		boss := s.bosses[c.BossesCleared].ID
		due, err := s.challengeIsDue(ctx, c, boss)
		if err != nil {
			return nil, err
		}
		if due {
			contenders[i].busy = true
			plans = append(plans, series.Plan{
				Kind: archive.Boss, Sponsor: c.TeamID, A: c.VersionID, B: boss, Pairs: ChallengePairs,
				Priority: series.Awaited, Lane: c.lane(),
			})
		}
	}
	return plans, nil
}

func (s *Scheduler) challengeIsDue(ctx context.Context, c contender, boss int64) (bool, error) {
	key := [2]int64{c.VersionID, boss}
	if time.Now().Before(s.challengeAfter[key]) {
		return false, nil
	}
	tried, err := s.db.HasChallenged(ctx, c.VersionID, boss)
	if tried {
		s.challengeAfter[key] = time.Now().AddDate(1, 0, 0)
	}
	if tried || err != nil {
		return false, err
	}
	s.challengeAfter[key], err = heldUntil(ctx, s.db, c.TeamID)
	return s.challengeAfter[key].IsZero(), err
}

// heldUntil returns when a team that has failed too often may challenge again, or the zero time if it may now.
func heldUntil(ctx context.Context, db *store.DB, teamID string) (time.Time, error) {
	failures, err := db.FailedChallengeTimes(ctx, teamID, store.Now()-FailureWindow.Milliseconds())
	if err != nil || len(failures) < FailedChallenges {
		return time.Time{}, err
	}
	return store.Time(failures[FailedChallenges-1]).Add(FailureWindow), nil
}

// Challenge is one version's attempt at a boss.
type Challenge struct {
	Boss              string
	Version           int
	Points            float64
	Played, Matches   int
	Finished, Cleared bool
	// SeriesID finds its matches in the archive.
	SeriesID string
	At       time.Time
}

// Progress is how a team stands with the bosses.
type Progress struct {
	// Next is the first boss that the team has not cleared, or nil.
	Next *bots.Boss
	// HeldUntil is when the team may challenge again, if it has failed too often lately.
	HeldUntil  time.Time
	Challenges []Challenge // the latest, newest first
}

// Progress returns a team's way through the bosses.
func (l *Ladder) Progress(ctx context.Context, of team.Team) (Progress, error) {
	var progress Progress
	if of.BossesCleared < len(bots.Of(game.Lowest())) {
		progress.Next = &bots.Of(game.Lowest())[of.BossesCleared]
	}
	rows, err := l.db.Challenges(ctx, of.ID, 20)
	if err != nil {
		return Progress{}, err
	}
	for _, row := range rows {
		s := row.Series
		progress.Challenges = append(progress.Challenges, Challenge{
			Boss: row.Boss, Version: int(row.Version), Points: float64(s.AHalfPoints) / 2,
			Played: int(s.Played), Matches: int(2 * s.Pairs), SeriesID: s.ID, At: store.Time(s.CreatedAt),
			Finished: s.FinishedAt != 0, Cleared: s.Played == 2*s.Pairs && series.Won(s),
		})
	}
	progress.HeldUntil, err = heldUntil(ctx, l.db, of.ID)
	return progress, err
}

// ClearedBy returns, for each boss in order, how many teams have cleared it.
func (l *Ladder) ClearedBy(ctx context.Context) ([]int, error) {
	rows, err := l.db.BossProgress(ctx)
	counts := make([]int, len(bots.Of(game.Lowest())))
	for _, row := range rows {
		for boss := range min(int(row.BossesCleared), len(counts)) {
			counts[boss] += int(row.Teams)
		}
	}
	return counts, err
}
