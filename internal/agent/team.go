package agent

import (
	"context"
	"slices"

	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/wire"
)

// Team describes the caller's own team.
func (s *Service) Team(ctx context.Context, c Caller, _ wire.None) (wire.Team, error) {
	out := wire.Team{ID: c.Team.ID, Name: c.Team.Name, ActiveVersion: activeVersion(c.Team), Bosses: bossProgress(c, c.Team)}
	versions, err := s.oldestFirst(ctx, c.Team)
	if err != nil {
		return out, err
	}
	out.Versions = wire.List(versions, version)
	if out.Ladder, err = s.rating(ctx, c.Team); err != nil {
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
	out.Draft = wire.DraftSummary{Hash: draft.Hash, UpdatedAt: draft.SavedAt, ReviewURL: c.ReviewURL(draft.Hash)}
	next, err := s.next(ctx, c, draft, progress)
	out.Next = next.In(c.Lang)
	return out, err
}

func (p *Public) oldestFirst(ctx context.Context, of team.Team) ([]team.Version, error) {
	versions, err := team.Versions(ctx, p.db, of.ID)
	slices.Reverse(versions)
	return versions, err
}

func activeVersion(of team.Team) *int {
	if of.ActiveVersion == 0 {
		return nil
	}
	return &of.ActiveVersion
}

func version(v team.Version) wire.Version {
	return wire.Version{Number: v.Number, Hash: v.Hash, Note: v.Note, PublishedAt: v.PublishedAt}
}

func bossProgress(c Caller, of team.Team) []wire.BossProgress {
	out := make([]wire.BossProgress, len(bots.Bosses))
	for i, boss := range bots.Bosses {
		out[i] = wire.BossProgress{Key: boss.Key, Name: boss.Name().In(c.Lang), Cleared: i < of.BossesCleared}
	}
	return out
}

func challenge(c ladder.Challenge) wire.Challenge {
	out := wire.Challenge{Boss: c.Boss, Version: c.Version, Status: "running", Points: c.Points, Matches: c.Matches}
	if c.Cleared {
		out.Status = "cleared"
	} else if c.Finished {
		out.Status = "failed"
	}
	return out
}

// Draft returns the current draft.
func (s *Service) Draft(ctx context.Context, c Caller, _ wire.None) (wire.Draft, error) {
	draft, err := s.drafts.Get(ctx, c.Team.ID, c.Team.DraftHash)
	return wire.Draft{Code: draft.Code, Hash: draft.Hash, UpdatedAt: draft.SavedAt}, err
}

// Save replaces the draft.
func (s *Service) Save(ctx context.Context, c Caller, request wire.SaveRequest) (wire.Saved, error) {
	if request.Code == nil {
		return wire.Saved{}, problem.New(problem.BadRequest, "agent.no_code")
	}
	draft, err := s.drafts.Save(ctx, c.Team.ID, team.Edit{Code: *request.Code, Note: request.Note, BaseHash: request.BaseHash})
	return wire.Saved{
		Hash: draft.Hash, Bytes: len(draft.Code), Diagnostics: c.Diagnostics(draft.Diagnostics), ReviewURL: c.ReviewURL(draft.Hash),
	}, err
}

// Version returns one of the caller's own versions, with its code.
func (s *Service) Version(ctx context.Context, c Caller, request wire.VersionRequest) (wire.VersionCode, error) {
	published, err := s.drafts.Version(ctx, c.Team.ID, request.Number)
	if err != nil {
		return wire.VersionCode{}, err
	}
	draft, err := s.drafts.Get(ctx, c.Team.ID, published.Hash)
	return wire.VersionCode{Version: version(published), Code: draft.Code}, err
}

// Matches lists the caller's official matches.
func (s *Service) Matches(ctx context.Context, c Caller, request wire.MatchesRequest) (wire.Matches, error) {
	return s.matchesOf(ctx, c, c.Team.ID, request)
}
