// Package public answers what needs no key, as requests and replies. It changes nothing and runs no code.
package public

import (
	"cmp"
	"context"
	"math"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

// Service answers anyone.
type Service struct {
	teams       *team.Directory
	ladder      *ladder.Ladder
	archive     *archive.Archive
	tournaments *tournament.Results
}

// New makes a Service.
func New(
	teams *team.Directory, standings *ladder.Ladder, matches *archive.Archive, tournaments *tournament.Results,
) *Service {
	return &Service{teams: teams, ladder: standings, archive: matches, tournaments: tournaments}
}

// Visitor returns the team of a key or else of a login, or the zero Team.
func (s *Service) Visitor(ctx context.Context, key, login string) (team.Team, error) {
	return s.teams.Visitor(ctx, key, login)
}

// Match returns a match, with the caller's own bot's report if it played.
func (s *Service) Match(ctx context.Context, c caller.Caller, request apitypes.IDRequest) (apitypes.Match, error) {
	played, err := s.archive.Get(ctx, request.ID)
	if err != nil {
		return apitypes.Match{}, err
	}
	return c.Match(played, c.Team.ID), nil
}

// Frames returns a match's positions.
func (s *Service) Frames(ctx context.Context, _ caller.Caller, request apitypes.RangeRequest) (apitypes.Frames, error) {
	played, err := s.withReplay(ctx, request.ID)
	if err != nil {
		return apitypes.Frames{}, err
	}
	from, to, err := request.Range(played.Drill, game.Ticks)
	if err != nil {
		return apitypes.Frames{}, err
	}
	frames := played.Replay.Frames[from-played.FirstTick() : to+1-played.FirstTick()]
	return apitypes.NewFrames(played.League, frames, from), nil
}

// Position returns a view from which a drill can start, rebuilt from a match's replay.
func (s *Service) Position(
	ctx context.Context, _ caller.Caller, request apitypes.PositionRequest,
) (apitypes.View, error) {
	played, err := s.withReplay(ctx, request.ID)
	if err != nil {
		return apitypes.View{}, err
	}
	view, err := apitypes.Position(played, request)
	return *cmp.Or(view, &apitypes.View{}), err
}

func (s *Service) withReplay(ctx context.Context, id string) (*archive.Record, error) {
	played, err := s.archive.Get(ctx, id)
	if err == nil && played.Replay == nil {
		return nil, problem.New(problem.NotFound, "archive.pruned")
	}
	return played, err
}

// Bosses lists a league's bosses.
func (s *Service) Bosses(
	ctx context.Context, c caller.Caller, request apitypes.LeagueRequest,
) (apitypes.Bosses, error) {
	in, err := league.Choose(request.League)
	if err != nil {
		return apitypes.Bosses{}, err
	}
	clearedBy, err := s.ladder.ClearedBy(ctx, in)
	out := make([]apitypes.Boss, len(bots.Of(in)))
	for i, boss := range bots.Of(in) {
		out[i] = apitypes.Boss{
			Key: boss.Key, Name: boss.Name().In(c.Lang), Lesson: boss.Lesson().In(c.Lang), Rating: int(boss.Rating),
			ClearedBy: clearedBy[i],
		}
	}
	return apitypes.Bosses{League: in.Name, Bosses: out}, err
}

// Ladder returns a page of the ladder.
func (s *Service) Ladder(
	ctx context.Context, _ caller.Caller, request apitypes.LadderRequest,
) (apitypes.Ladder, error) {
	in, err := league.Choose(request.League)
	if err != nil {
		return apitypes.Ladder{}, err
	}
	limit, err := apitypes.PageSize(request.Limit, 50, 500)
	if err != nil {
		return apitypes.Ladder{}, err
	}
	if request.Offset < 0 || request.Offset > math.MaxInt32 {
		return apitypes.Ladder{}, problem.OutOfRange("offset", 0, math.MaxInt32)
	}
	page, err := s.ladder.Page(ctx, in, request.Offset, limit)
	return apitypes.Ladder{
		League: in.Name, Teams: apitypes.List(page.Teams, standing), Total: page.Total,
		Placing: apitypes.List(page.Placing, standing),
	}, err
}

func standing(s ladder.Standing) apitypes.Standing {
	out := apitypes.Standing{
		TeamID: s.TeamID, Name: s.Name, Version: s.Version, BossesCleared: s.BossesCleared,
		Place: apitypes.Place{Rating: s.Rating, Uncertainty: s.Uncertainty, Matches: s.Matches},
	}
	if s.Rank > 0 {
		out.Rank = &s.Rank
	}
	return out
}
