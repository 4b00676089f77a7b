package agent

import (
	"context"
	"slices"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/public"
	"github.com/football-code-arena/arena/internal/team"
)

// Team describes the caller's own team.
func (s *Service) Team(ctx context.Context, c caller.Caller, _ apitypes.None) (apitypes.Team, error) {
	out := apitypes.Team{ID: c.Team.ID, Name: c.Team.Name, ActiveVersion: public.ActiveVersion(c.Team), Bosses: public.BossProgress(c, c.Team)}
	versions, err := s.teams.Versions(ctx, c.Team.ID)
	slices.Reverse(versions)
	if err != nil {
		return out, err
	}
	out.Versions = apitypes.List(versions, version)
	if out.Ladder, err = s.public.Place(ctx, c.Team); err != nil {
		return out, err
	}
	progress, err := s.ladder.Progress(ctx, c.Team)
	if err != nil {
		return out, err
	}
	if len(progress.Challenges) > 0 {
		out.Challenge = new(challenge(progress.Challenges[0]))
	}
	draft, err := s.drafts.Get(ctx, c.Team.ID, c.Team.DraftHash)
	if err != nil {
		return out, err
	}
	out.Draft = apitypes.DraftSummary{Hash: draft.Hash, UpdatedAt: draft.SavedAt, ReviewURL: c.ReviewURL(draft.Hash)}
	next, err := s.next(ctx, c, draft, progress)
	out.Next = next.In(c.Lang)
	return out, err
}

func version(v team.Version) apitypes.Version {
	return apitypes.Version{Number: v.Number, Hash: v.Hash, Note: v.Note, PublishedAt: v.PublishedAt}
}

func challenge(c ladder.Challenge) apitypes.Challenge {
	out := apitypes.Challenge{Boss: c.Boss, Version: c.Version, Status: "running", Points: c.Points, Matches: c.Matches}
	if c.Cleared {
		out.Status = "cleared"
	} else if c.Finished {
		out.Status = "failed"
	}
	return out
}

// Draft returns the current draft.
func (s *Service) Draft(ctx context.Context, c caller.Caller, _ apitypes.None) (apitypes.Draft, error) {
	draft, err := s.drafts.Get(ctx, c.Team.ID, c.Team.DraftHash)
	return apitypes.Draft{Code: draft.Code, Hash: draft.Hash, UpdatedAt: draft.SavedAt}, err
}

// Save replaces the draft.
func (s *Service) Save(ctx context.Context, c caller.Caller, request apitypes.SaveRequest) (apitypes.Saved, error) {
	if request.Code == nil {
		return apitypes.Saved{}, problem.New(problem.BadRequest, "agent.no_code")
	}
	draft, err := s.drafts.Save(ctx, c.Team.ID, team.Edit{Code: *request.Code, Note: request.Note, BaseHash: request.BaseHash})
	return apitypes.Saved{
		Hash: draft.Hash, Bytes: len(draft.Code), Diagnostics: c.Diagnostics(draft.Diagnostics), ReviewURL: c.ReviewURL(draft.Hash),
	}, err
}

// Version returns one of the caller's own versions, with its code.
func (s *Service) Version(ctx context.Context, c caller.Caller, request apitypes.VersionRequest) (apitypes.VersionCode, error) {
	published, err := s.teams.Version(ctx, c.Team.ID, request.Number)
	if err != nil {
		return apitypes.VersionCode{}, err
	}
	draft, err := s.drafts.Get(ctx, c.Team.ID, published.Hash)
	return apitypes.VersionCode{Version: version(published), Code: draft.Code}, err
}

// Matches lists the caller's official matches.
func (s *Service) Matches(ctx context.Context, c caller.Caller, request apitypes.MatchesRequest) (apitypes.Matches, error) {
	return s.public.TeamMatches(ctx, c, apitypes.TeamMatchesRequest{ID: c.Team.ID, MatchesRequest: request})
}
