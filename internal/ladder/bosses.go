package ladder

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/queue"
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
	// lateChallenges is how many challenges of a boss that is newer than the version may be queued at once. After an
	// upgrade that adds a boss, every team that had cleared the others has one due, and nobody is waiting for it.
	lateChallenges = 1
)

// storeBosses returns the version of each of a league's bosses, adding one for a boss whose code or rating is new with
// this release. A version with no uncertainty is an anchor of the scale.
func storeBosses(ctx context.Context, db *store.DB, league *game.League) ([]query.Version, error) {
	versions := make([]query.Version, len(bots.Of(league)))
	return versions, db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.LockScheduling(ctx); err != nil {
			return err
		}
		for i, boss := range bots.Of(league) {
			code := team.Draft{Code: boss.Source, Hash: script.Hash(boss.Source)}
			version, err := tx.VersionByHash(ctx, boss.Key, code.Hash)
			if store.IsMissing(err) || err == nil && version.Rating != int64(boss.Rating) {
				version, err = team.AddVersion(ctx, tx, boss.Key, league, code, rating.Estimate{Rating: boss.Rating})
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
func (s *leagueScheduler) challenges(
	ctx context.Context, contenders []contender, pending []query.PendingSeriesRow,
) ([]series.Plan, error) {
	var plans []series.Plan
	late := 0
	for _, p := range pending {
		if p.Kind == string(archive.Boss) && p.Priority == int64(series.Routine) &&
			queue.Lane(p.Lane) == queue.OfficialLane {
			late++
		}
	}
	for i, c := range contenders {
		pairIsDue := s.challenger[c.TeamID] == c.VersionID && s.inPlacement(c.VersionID)
		if c.busy || int(c.BossesCleared) >= len(s.bosses) || pairIsDue {
			continue
		}
		boss, priority := s.bosses[c.BossesCleared].ID, series.Awaited
		if boss > c.VersionID {
			if priority = series.Routine; late >= lateChallenges {
				continue
			}
		}
		due, err := s.challengeIsDue(ctx, c, boss)
		if err != nil {
			return nil, err
		}
		if due {
			if contenders[i].busy = true; priority == series.Routine {
				late++
			}
			plans = append(plans, series.Plan{
				Kind: archive.Boss, League: s.league, Sponsor: c.TeamID, A: c.VersionID, B: boss, Pairs: ChallengePairs,
				Priority: priority,
			})
		}
	}
	return plans, nil
}

func (s *leagueScheduler) challengeIsDue(ctx context.Context, c contender, boss int64) (bool, error) {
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
	s.challengeAfter[key], err = heldUntil(ctx, s.db, c.TeamID, s.league)
	return s.challengeAfter[key].IsZero(), err
}

// heldUntil returns when a team that has failed too often may challenge again, or the zero time if it may now.
func heldUntil(ctx context.Context, db *store.DB, teamID string, league *game.League) (time.Time, error) {
	failures, err := db.FailedChallengeTimes(ctx, teamID, league.Name, store.Now()-FailureWindow.Milliseconds())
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
	// Wait is set while a challenge that has begun, or is due, is held up.
	Wait *Wait
}

// Progress returns a team's way through a league's bosses.
func (l *Ladder) Progress(ctx context.Context, of team.Team, league *game.League) (Progress, error) {
	var progress Progress
	if !of.Graduated(league) {
		progress.Next = new(bots.Next(league, of.In(league).BossesCleared))
	}
	rows, err := l.db.Challenges(ctx, of.ID, league.Name, 20)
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
	if progress.HeldUntil, err = heldUntil(ctx, l.db, of.ID, league); err != nil {
		return Progress{}, err
	}
	progress.Wait, err = l.wait(ctx, of, league, progress)
	return progress, err
}

// ClearedBy returns, for each of a league's bosses in order, how many teams have cleared it.
func (l *Ladder) ClearedBy(ctx context.Context, league *game.League) ([]int, error) {
	rows, err := l.db.BossProgress(ctx, league.Name)
	counts := make([]int, len(bots.Of(league)))
	for _, row := range rows {
		for boss := range min(int(row.BossesCleared), len(counts)) {
			counts[boss] += int(row.Teams)
		}
	}
	return counts, err
}
