package public

import (
	"context"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/team"
)

// TeamLeagues says how a team stands in every league.
func (s *Service) TeamLeagues(ctx context.Context, c caller.Caller, of team.Team) ([]apitypes.TeamLeague, error) {
	all := make([]apitypes.TeamLeague, len(game.Leagues))
	for i, in := range game.Leagues {
		entry := of.In(in)
		bosses := apitypes.List(bots.Of(in), func(boss bots.Boss) apitypes.BossProgress {
			return apitypes.BossProgress{
				Key: boss.Key, Name: boss.Name().In(c.Lang), Cleared: boss.Level <= entry.BossesCleared,
			}
		})
		all[i] = apitypes.TeamLeague{League: in.Name, Bosses: bosses}
		place, err := s.ladder.Standing(ctx, of, in)
		if err != nil {
			return nil, err
		}
		if place != nil {
			all[i].ActiveVersion, all[i].Ladder = &entry.ActiveVersion, new(standing(*place).Place)
		}
	}
	return all, nil
}

// Profile describes any team to anyone.
func (s *Service) Profile(
	ctx context.Context, c caller.Caller, request apitypes.ProfileRequest,
) (apitypes.Profile, error) {
	in, err := league.Choose(request.League)
	if err != nil {
		return apitypes.Profile{}, err
	}
	of, err := s.teams.Public(ctx, request.ID)
	if err != nil {
		return apitypes.Profile{}, err
	}
	out := apitypes.Profile{ID: of.ID, Name: of.Name, League: in.Name}
	if out.Leagues, err = s.TeamLeagues(ctx, c, of); err != nil {
		return out, err
	}
	asked := out.Leagues[slices.Index(game.Leagues, in)]
	out.ActiveVersion, out.Bosses, out.Ladder = asked.ActiveVersion, asked.Bosses, asked.Ladder

	versions, err := s.teams.Versions(ctx, of.ID)
	slices.Reverse(versions)
	if err != nil {
		return out, err
	}
	out.Versions = apitypes.List(versions, func(v team.Version) apitypes.RatedVersion {
		return apitypes.RatedVersion{
			Number: v.Number, League: v.League.Name, Hash: v.Hash, PublishedAt: v.PublishedAt,
			Rating: v.Rating, Uncertainty: v.Uncertainty, Matches: v.Matches,
		}
	})

	history, err := s.ladder.History(ctx, of.ID, in)
	if err != nil {
		return out, err
	}
	out.RatingHistory = apitypes.List(history, func(p ladder.RatingPoint) apitypes.RatingPoint {
		return apitypes.RatingPoint(p)
	})

	rivalries, err := s.ladder.Rivalries(ctx, of.ID, in)
	if err != nil {
		return out, err
	}
	out.HeadToHead = apitypes.List(rivalries, func(r ladder.Rivalry) apitypes.Rivalry {
		rival := c.Contender(archive.Bot{Owner: r.Owner, Name: r.Name})
		return apitypes.Rivalry{
			Name: rival.Name, TeamID: rival.TeamID, Boss: rival.Boss, Wins: r.Wins, Draws: r.Draws, Losses: r.Losses,
		}
	})

	latest, err := s.matchesOf(ctx, c, of.ID, apitypes.MatchesRequest{})
	out.Matches = latest.Matches
	return out, err
}

// TeamMatches lists any team's official matches.
func (s *Service) TeamMatches(
	ctx context.Context, c caller.Caller, request apitypes.TeamMatchesRequest,
) (apitypes.Matches, error) {
	if _, err := s.teams.Public(ctx, request.ID); err != nil {
		return apitypes.Matches{}, err
	}
	return s.matchesOf(ctx, c, request.ID, request.MatchesRequest)
}

func (s *Service) matchesOf(
	ctx context.Context, c caller.Caller, teamID string, request apitypes.MatchesRequest,
) (apitypes.Matches, error) {
	limit, err := apitypes.PageSize(request.Limit, 20, 100)
	if err != nil {
		return apitypes.Matches{}, err
	}
	only, err := league.Parse(request.League)
	if err != nil {
		return apitypes.Matches{}, err
	}
	matches, err := s.archive.OfTeam(ctx, teamID, only, request.Before, limit)
	return apitypes.Matches{
		Matches: apitypes.List(matches, func(m *archive.Record) apitypes.MatchSummary {
			return c.MatchSummary(m, teamID)
		}),
	}, err
}
