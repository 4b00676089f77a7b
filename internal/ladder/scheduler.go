// Package ladder decides which official matches are played, rates the versions that play them, and ranks the teams.
package ladder

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// backlog is how many series the official lane is kept supplied with. More would be chosen on staler ratings.
const backlog = 32

// Scheduler starts boss challenges and ladder pairs. It works only from what is stored, and the database refuses a
// series that should not be doubled, so every server can run one.
type Scheduler struct {
	db      *store.DB
	starter *series.Starter
	results *results
	bosses  []query.Version
	random  *rand.Rand

	// challengeAfter spares asking again about a version and a boss, by their ids, before anything can have changed.
	challengeAfter map[[2]int64]time.Time
	// pairIsDue holds the teams whose last series was a challenge, so that placement and bosses take turns.
	pairIsDue map[string]bool
}

// NewScheduler makes sure that today's bosses are stored as versions.
func NewScheduler(ctx context.Context, db *store.DB, starter *series.Starter) (*Scheduler, error) {
	bosses, err := storeBosses(ctx, db)
	return &Scheduler{
		db: db, starter: starter, results: newResults(db), bosses: bosses, random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		challengeAfter: map[[2]int64]time.Time{}, pairIsDue: map[string]bool{},
	}, err
}

// contender is a team's active version.
type contender struct {
	query.ActiveVersionsRow
	heavy, busy bool
}

func (c contender) lane() queue.Lane {
	if c.heavy {
		return queue.SlowLane
	}
	return queue.OfficialLane
}

// Pass brings ratings up to date and starts what is due. It reports whether the ladder has anything left to do.
func (s *Scheduler) Pass(ctx context.Context) (active bool, err error) {
	// In this order, a series that has just finished counts as pending or has its results counted, or both.
	pending, err := s.db.PendingSeries(ctx)
	if err != nil {
		return false, err
	}
	if err := s.results.refresh(ctx); err != nil {
		return false, err
	}
	rows, err := s.db.ActiveVersions(ctx)
	if err != nil {
		return false, err
	}
	contenders, room := survey(rows, pending)

	plans, err := s.challenges(ctx, contenders)
	if err != nil {
		return false, err
	}
	plans = append(plans, s.pairs(contenders, room)...)
	if len(plans) == 0 {
		return len(pending) > 0 || s.results.unrated, nil
	}
	return true, s.db.Write(ctx, func(tx *store.Tx) error { return s.start(ctx, tx, plans) })
}

// survey works out who is free to play, and how many routine pairs the official lane has room for.
//
// A team is in one series at a time, so that however slow it is, it holds one worker. The exception is a quick team
// that a slow one has been matched against: it need not wait for the slow lane.
func survey(rows []query.ActiveVersionsRow, pending []query.PendingSeriesRow) (contenders []contender, room int) {
	sponsors, playing := map[string]bool{}, map[int64]map[queue.Lane]bool{}
	room = backlog
	for _, p := range pending {
		sponsors[p.Sponsor] = true
		if playing[p.B] == nil {
			playing[p.B] = map[queue.Lane]bool{}
		}
		playing[p.B][queue.Lane(p.Lane)] = true
		if queue.Lane(p.Lane) == queue.OfficialLane {
			room--
		}
	}
	contenders = make([]contender, len(rows))
	for i, row := range rows {
		c := contender{ActiveVersionsRow: row, heavy: quota.IsHeavy(row.MatchCpuPaidAt)}
		c.busy = sponsors[c.TeamID] || playing[c.VersionID][queue.OfficialLane] || playing[c.VersionID][c.lane()]
		contenders[i] = c
	}
	return contenders, max(room, 0)
}

func (s *Scheduler) inPlacement(versionID int64) bool {
	return s.results.ladderPairs(versionID) < rating.PlacementPairs
}

// pairs chooses ladder pairs among the free teams and the bosses.
func (s *Scheduler) pairs(contenders []contender, room int) []series.Plan {
	entrants := make([]rating.Entrant, 0, len(contenders)+len(s.bosses))
	versions := make([]int64, 0, cap(entrants))
	for _, c := range contenders {
		estimate := rating.Estimate{Rating: float64(c.Rating), Uncertainty: float64(c.Uncertainty)}
		entrants = append(entrants, rating.Entrant{Estimate: estimate, Pairs: s.results.ladderPairs(c.VersionID), Busy: c.busy})
		versions = append(versions, c.VersionID)
	}
	for _, boss := range s.bosses {
		entrants = append(entrants, rating.Entrant{Estimate: rating.Estimate{Rating: float64(boss.Rating)}, Anchor: true})
		versions = append(versions, boss.ID)
	}
	met := func(a, b int) int { return s.results.met(versions[a], versions[b]) }

	var plans []series.Plan
	for _, pair := range rating.Schedule(entrants, met, room, s.random) {
		a, b := pair[0], pair[1]
		if b < len(contenders) && contenders[b].heavy {
			a, b = b, a // the slow team is the one that waits for this pair
		}
		plan := series.Plan{
			Kind: archive.Ladder, Sponsor: contenders[a].TeamID, A: versions[a], B: versions[b], Pairs: 1,
			Priority: series.Routine, Lane: contenders[a].lane(),
		}
		if s.inPlacement(versions[pair[0]]) {
			plan.Priority = series.Awaited
		}
		plans = append(plans, plan)
	}
	return plans
}

func (s *Scheduler) start(ctx context.Context, tx *store.Tx, plans []series.Plan) error {
	// Schedulers take turns here, or two that inserted the same sponsors in different orders could deadlock.
	if err := tx.LockScheduling(ctx); err != nil {
		return err
	}
	for _, plan := range plans {
		if _, err := s.starter.Start(ctx, tx, plan); err != nil {
			return err
		}
		s.pairIsDue[plan.Sponsor] = plan.Kind == archive.Boss
	}
	return nil
}
