package web

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// homeCandidates is how many of the latest official matches the home page chooses from.
const homeCandidates = 12

type homeView struct {
	// MatchID is "" for the exhibition.
	MatchID             string
	LoggedIn, CanSignUp bool
	Road                []roadStop
}

func (s *site) showHome(v *visit) error {
	id, err := s.featured(v.ctx)
	if err != nil {
		return err
	}
	return v.render("home", homeView{
		MatchID: id, LoggedIn: v.Team.ID != "", CanSignUp: s.Accounts.Mode != team.SignUpClosed, Road: bossRoad(v.Team.BossesCleared),
	})
}

// featured returns the id of a recent official match that is worth watching, or "".
func (s *site) featured(ctx context.Context) (string, error) {
	matches := archive.Open(s.DB)
	latest, err := matches.Latest(ctx, homeCandidates)
	if err != nil {
		return "", err
	}
	latest = slices.DeleteFunc(latest, func(m *archive.Record) bool { return m.Forfeits != [2]game.Reason{} || m.Score == game.Score{} })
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
func (s *site) canFeature(ctx context.Context, m *archive.Record) (bool, error) {
	for _, bot := range m.Bots {
		if bot.TeamID() == "" {
			continue
		}
		if _, err := team.Public(ctx, s.DB, bot.TeamID()); problem.Has(err, problem.NotFound) {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	whole, err := archive.Open(s.DB).Get(ctx, m.ID)
	return err == nil && whole.Replay != nil, err
}

// exhibition is a match between two bosses, played when it is first wanted and kept in memory.
type exhibition struct {
	mutex  sync.Mutex
	played *archive.Record
}

func (e *exhibition) get(ctx context.Context, pool *sandbox.Pool) (*archive.Record, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.played != nil {
		return e.played, nil
	}
	spec := match.Spec{Seed: "exhibition"}
	var sides [2]archive.Bot
	for side, boss := range bots.Of(game.Lowest())[3:5] { // they pass well, and are quick to play
		spec.Sources[side], sides[side] = boss.Source, archive.Bot{Owner: boss.Key, Hash: script.Hash(boss.Source)}
	}
	report, err := pool.Play(context.WithoutCancel(ctx), archive.Tenant(sides[0], sides[1]), spec)
	if err == nil {
		e.played = archive.New(archive.Simulation, spec, sides, report)
	}
	return e.played, err
}

func (s *site) exhibitionMatch(v *visit) (any, error) {
	played, err := s.exhibition.get(v.ctx, s.Pool)
	if err != nil {
		return nil, err
	}
	return v.Match(played, ""), nil
}

func (s *site) exhibitionFrames(v *visit) (any, error) {
	played, err := s.exhibition.get(v.ctx, s.Pool)
	if err != nil {
		return nil, err
	}
	return apitypes.NewFrames(played.League, played.Replay.Frames, 0), nil
}
