// Package showcase finds the match that the home page shows.
package showcase

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// candidates is how many of the latest official matches with goals and no forfeit are chosen from.
const candidates = 12

// Showcase shows off the highest league, in which there is most to see.
type Showcase struct {
	archive *archive.Archive
	teams   *team.Directory
	pool    *sandbox.Pool

	mutex      sync.Mutex
	exhibition *archive.Record
}

// New plays its exhibition in this pool.
func New(matches *archive.Archive, teams *team.Directory, pool *sandbox.Pool) *Showcase {
	return &Showcase{archive: matches, teams: teams, pool: pool}
}

// Featured returns the id of a recent official match that is worth watching, or "".
func (s *Showcase) Featured(ctx context.Context) (string, error) {
	latest, err := s.archive.Latest(ctx, game.Highest(), candidates)
	if err != nil {
		return "", err
	}
	// The more goals the loser scored, the better the match.
	slices.SortStableFunc(latest, func(a, b *archive.Record) int {
		return cmp.Compare(min(b.Score.Home, b.Score.Away), min(a.Score.Home, a.Score.Away))
	})
	for _, m := range latest {
		if shown, err := s.canFeature(ctx, m); err != nil || shown {
			return m.ID, err
		}
	}
	return "", nil
}

// canFeature leaves out a pruned replay, and a disabled team, whose name may be why it was disabled.
func (s *Showcase) canFeature(ctx context.Context, m *archive.Record) (bool, error) {
	for _, bot := range m.Bots {
		if bot.TeamID() == "" {
			continue
		}
		if _, err := s.teams.Public(ctx, bot.TeamID()); problem.Has(err, problem.NotFound) {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	whole, err := s.archive.Get(ctx, m.ID)
	return err == nil && whole.Replay != nil, err
}

// Exhibition returns a match between two bosses, which is played when it is first wanted and kept in memory.
func (s *Showcase) Exhibition(ctx context.Context) (*archive.Record, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.exhibition != nil {
		return s.exhibition, nil
	}
	spec := match.Spec{League: game.Highest(), Seed: "exhibition"}
	var sides [2]archive.Bot
	for side, boss := range bots.Of(spec.League)[3:5] { // they use all of the rules, and are quick to play
		spec.Sources[side], sides[side] = boss.Source, archive.Bot{Owner: boss.Key, Hash: script.Hash(boss.Source)}
	}
	report, err := s.pool.Play(context.WithoutCancel(ctx), archive.Tenant(sides[0], sides[1]), spec)
	if err == nil {
		s.exhibition = archive.NewRecord(archive.Simulation, spec, sides, report)
	}
	return s.exhibition, err
}
