package agent

import (
	"context"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// Team describes the caller's own team.
func (s *Service) Team(
	ctx context.Context, c caller.Caller, request apitypes.TeamRequest,
) (out apitypes.Team, err error) {
	focus, err := s.focus(ctx, c.Team, request.League)
	if err != nil {
		return out, err
	}
	draft, err := s.drafts.Get(ctx, c.Team.ID, c.Team.DraftHash)
	if err != nil {
		return out, err
	}
	versions, err := s.teams.Versions(ctx, c.Team.ID)
	if err != nil {
		return out, err
	}
	slices.Reverse(versions)
	out = apitypes.Team{
		ID: c.Team.ID, Name: c.Team.Name, Versions: apitypes.List(versions, version),
		Draft: apitypes.DraftSummary{
			Hash: draft.Hash, UpdatedAt: draft.SavedAt, ReviewURL: c.ReviewURL(draft.Hash, game.Lowest()),
		},
	}
	if out.Leagues, err = s.public.TeamLeagues(ctx, c, c.Team); err != nil {
		return out, err
	}
	for i, in := range game.Leagues {
		progress, err := s.ladder.Progress(ctx, c.Team, in)
		if err != nil {
			return out, err
		}
		if out.Leagues[i].ReviewURL = c.ReviewURL(draft.Hash, in); len(progress.Challenges) > 0 {
			out.Leagues[i].Challenge = new(challenge(progress, c.Lang))
		}
		if in == focus {
			out.NextLeague = in.Name
			if out.Next, err = s.next(ctx, c, in, draft, progress); err != nil {
				return out, err
			}
		}
	}
	if request.League != "" {
		out.Draft.ReviewURL = c.ReviewURL(draft.Hash, focus)
	}
	lowest := out.Leagues[0]
	out.ActiveVersion, out.Bosses = lowest.ActiveVersion, lowest.Bosses
	out.Challenge, out.Ladder = lowest.Challenge, lowest.Ladder
	return out, nil
}

// focus is the league that advice is about: the one asked for, or the last that the team tried code or published in.
func (s *Service) focus(ctx context.Context, me team.Team, asked string) (*game.League, error) {
	if named, err := league.Parse(asked); named != nil || err != nil {
		return named, err
	}
	tried, err := s.lab.LeaguesTried(ctx, me.ID, "")
	return append(tried, me.LatestLeague())[0], err
}

func version(v team.Version) apitypes.Version {
	return apitypes.Version{
		Number: v.Number, League: v.League.Name, Hash: v.Hash, Note: v.Note, PublishedAt: v.PublishedAt,
	}
}

// challenge describes the latest.
func challenge(progress ladder.Progress, lang locale.Lang) apitypes.Challenge {
	c := progress.Challenges[0]
	out := apitypes.Challenge{
		Boss: c.Boss, Version: c.Version, Status: "running", Points: c.Points, Matches: c.Matches, Played: c.Played,
	}
	if c.Cleared {
		out.Status = "cleared"
	} else if c.Finished {
		out.Status = "failed"
	} else if wait := progress.Wait; wait != nil && wait.For != ladder.ForOwnMatches { // which is about the next one
		out.Waiting = &apitypes.Waiting{For: string(wait.For), Ahead: wait.Ahead, Message: wait.Message().In(lang)}
	}
	return out
}

// Draft returns the current draft.
func (s *Service) Draft(ctx context.Context, c caller.Caller, _ apitypes.None) (apitypes.Draft, error) {
	return s.EarlierDraft(ctx, c, apitypes.HashRequest{Hash: c.Team.DraftHash})
}

// EarlierDraft returns any of the caller's drafts.
func (s *Service) EarlierDraft(
	ctx context.Context, c caller.Caller, request apitypes.HashRequest,
) (apitypes.Draft, error) {
	draft, err := s.drafts.Get(ctx, c.Team.ID, request.Hash)
	return apitypes.Draft{Code: draft.Code, Hash: draft.Hash, UpdatedAt: draft.SavedAt}, err
}

// Drafts lists the caller's drafts, with their notes.
func (s *Service) Drafts(
	ctx context.Context, c caller.Caller, request apitypes.DraftsRequest,
) (apitypes.Drafts, error) {
	limit, err := apitypes.PageSize(request.Limit, 20, 10*team.KeptDrafts)
	if err != nil {
		return apitypes.Drafts{}, err
	}
	history, err := s.drafts.History(ctx, c.Team.ID)
	newest := history[:min(limit, len(history))]
	return apitypes.Drafts{Drafts: apitypes.List(newest, func(d team.Draft) apitypes.DraftEntry {
		return apitypes.DraftEntry{
			Hash: d.Hash, Note: d.Note, UpdatedAt: d.SavedAt, SavedBy: string(d.SavedBy),
			Current: d.Hash == c.Team.DraftHash, HasErrors: script.HasError(d.Diagnostics),
		}
	})}, err
}

// Save replaces the draft.
func (s *Service) Save(ctx context.Context, c caller.Caller, request apitypes.SaveRequest) (apitypes.Saved, error) {
	if request.Code == nil {
		return apitypes.Saved{}, problem.New(problem.BadRequest, "agent.no_code")
	}
	in, err := league.Choose(request.League)
	if err != nil {
		return apitypes.Saved{}, err
	}
	draft, err := s.drafts.Save(ctx, c.Team.ID, team.Edit{
		Code: *request.Code, Note: request.Note, BaseHash: request.BaseHash, By: team.Agent,
	})
	return apitypes.Saved{
		Hash: draft.Hash, Bytes: len(draft.Code), Diagnostics: c.Diagnostics(draft.Diagnostics),
		ReviewURL: c.ReviewURL(draft.Hash, in),
	}, err
}

// Version returns one of the caller's own versions, with its code.
func (s *Service) Version(
	ctx context.Context, c caller.Caller, request apitypes.VersionRequest,
) (apitypes.VersionCode, error) {
	published, err := s.teams.Version(ctx, c.Team.ID, request.Number)
	if err != nil {
		return apitypes.VersionCode{}, err
	}
	draft, err := s.drafts.Get(ctx, c.Team.ID, published.Hash)
	return apitypes.VersionCode{Version: version(published), Code: draft.Code}, err
}

// Matches lists the caller's official matches.
func (s *Service) Matches(
	ctx context.Context, c caller.Caller, request apitypes.MatchesRequest,
) (apitypes.Matches, error) {
	return s.public.TeamMatches(ctx, c, apitypes.TeamMatchesRequest{ID: c.Team.ID, MatchesRequest: request})
}
