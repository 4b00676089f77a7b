// Package ladder decides which official matches are played, rates the versions that play them, and ranks the teams.
package ladder

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// backlog is how many series the official lane is kept supplied with. More would be chosen on staler ratings.
// The ladders that have work get equal parts of it, and since the lane is first come, first served, of the workers too.
const backlog = 32

// Scheduler starts boss challenges and ladder pairs. It works only from what is stored, and the database refuses a
// series that should not be doubled, so every server can run one.
type Scheduler struct {
	db      *store.DB
	leagues []*leagueScheduler
	working int // how many had work at the last pass
}

// leagueScheduler runs one ladder, and knows nothing of the others' results.
type leagueScheduler struct {
	db      *store.DB
	starter *series.Starter
	league  *game.League
	results *results
	bosses  []query.Version
	random  *rand.Rand

	// challengeAfter spares asking again about a version and a boss, by their ids, before anything can have changed.
	challengeAfter map[[2]int64]time.Time
	// challenger is the version with which each team last challenged. A new version has one challenge, then its
	// placement, and then the other bosses, so that a strong one's rank does not wait for all of them.
	challenger map[string]int64
}

// NewScheduler makes sure that today's bosses are stored as versions.
func NewScheduler(ctx context.Context, db *store.DB, starter *series.Starter) (*Scheduler, error) {
	s := &Scheduler{db: db, working: len(game.Leagues)}
	for _, league := range game.Leagues {
		bosses, err := storeBosses(ctx, db, league)
		if err != nil {
			return nil, err
		}
		s.leagues = append(s.leagues, &leagueScheduler{
			db: db, starter: starter, league: league, results: newResults(db, league), bosses: bosses,
			random:         rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
			challengeAfter: map[[2]int64]time.Time{}, challenger: map[string]int64{},
		})
	}
	return s, nil
}

// Pass brings ratings up to date and starts what is due. It reports whether any ladder has anything left to do.
func (s *Scheduler) Pass(ctx context.Context) (active bool, err error) {
	share, working := backlog/max(1, s.working), 0
	if watched, err := s.db.AnyTournamentRunning(ctx); err != nil {
		return false, err
	} else if watched {
		share = 1 // a room is waiting for the tournament, and nobody for routine pairs
	}
	for _, league := range s.leagues {
		active, failure := league.pass(ctx, share)
		if err = errors.Join(err, failure); active {
			working++
		}
	}
	s.working = working
	return working > 0, err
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

// pass keeps up to share series in the official lane, beside those that an owner is waiting for.
func (s *leagueScheduler) pass(ctx context.Context, share int) (active bool, err error) {
	// In this order, a series that has just finished counts as pending or has its results counted, or both.
	pending, err := s.db.PendingSeries(ctx, s.league.Name)
	if err != nil {
		return false, err
	}
	if err := s.results.refresh(ctx); err != nil {
		return false, err
	}
	rows, err := s.db.ActiveVersions(ctx, s.league.Name)
	if err != nil {
		return false, err
	}
	contenders, room := survey(rows, pending, share)

	plans, err := s.challenges(ctx, contenders, pending)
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
// A team is in one series of a league at a time, so that however slow it is, it holds one worker for it. The exception
// is a quick team that a slow one has been matched against: it need not wait for the slow lane.
func survey(
	rows []query.ActiveVersionsRow, pending []query.PendingSeriesRow, share int,
) (contenders []contender, room int) {
	sponsors, playing := map[string]bool{}, map[int64]map[queue.Lane]bool{}
	room = share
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

func (s *leagueScheduler) inPlacement(versionID int64) bool {
	return s.results.ladderPairs(versionID) < rating.PlacementPairs
}

// pairs chooses ladder pairs among the free teams and the bosses.
func (s *leagueScheduler) pairs(contenders []contender, room int) []series.Plan {
	entrants := make([]rating.Entrant, 0, len(contenders)+len(s.bosses))
	versions := make([]int64, 0, cap(entrants))
	for _, c := range contenders {
		estimate := rating.Estimate{Rating: float64(c.Rating), Uncertainty: float64(c.Uncertainty)}
		entrants = append(entrants, rating.Entrant{
			Estimate: estimate, Pairs: s.results.ladderPairs(c.VersionID), Busy: c.busy,
		})
		versions = append(versions, c.VersionID)
	}
	for _, boss := range s.bosses {
		entrants = append(entrants, rating.Entrant{
			Estimate: rating.Estimate{Rating: float64(boss.Rating)}, Anchor: true,
		})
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
			Kind: archive.Ladder, League: s.league, Sponsor: contenders[a].TeamID,
			A: versions[a], B: versions[b], Pairs: 1,
			Priority: series.Routine,
		}
		if s.inPlacement(versions[pair[0]]) {
			plan.Priority = series.Awaited
		}
		plans = append(plans, plan)
	}
	return plans
}

func (s *leagueScheduler) start(ctx context.Context, tx *store.Tx, plans []series.Plan) error {
	// Schedulers take turns here, or two that inserted the same sponsors in different orders could deadlock.
	if err := tx.LockScheduling(ctx); err != nil {
		return err
	}
	for _, plan := range plans {
		if _, err := s.starter.Start(ctx, tx, plan); err != nil {
			return err
		}
		if plan.Kind == archive.Boss {
			s.challenger[plan.Sponsor] = plan.A
		}
	}
	return nil
}
