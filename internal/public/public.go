// Package public answers what needs no key, as requests and replies. It changes nothing and runs no code.
package public

import (
	"context"
	"math"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/script"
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
func New(teams *team.Directory, standings *ladder.Ladder, matches *archive.Archive, tournaments *tournament.Results) *Service {
	return &Service{teams: teams, ladder: standings, archive: matches, tournaments: tournaments}
}

// Visitor returns the team of a key or else of a login, or the zero Team.
func (s *Service) Visitor(ctx context.Context, key, login string) (team.Team, error) {
	return s.teams.Visitor(ctx, key, login)
}

// pageSize returns the limit asked for, which is capped and not refused when it is large.
func pageSize(asked *int, usual, most int) (int, error) {
	if asked == nil {
		return usual, nil
	}
	if *asked < 1 {
		return 0, problem.OutOfRange("limit", 1, most)
	}
	return min(*asked, most), nil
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
	from, to, err := request.Range(game.Ticks, game.Ticks)
	if err != nil {
		return apitypes.Frames{}, err
	}
	played, err := s.archive.Get(ctx, request.ID)
	if err != nil {
		return apitypes.Frames{}, err
	}
	if played.Replay == nil {
		return apitypes.Frames{}, problem.New(problem.NotFound, "archive.pruned")
	}
	return apitypes.NewFrames(played.League, played.Replay.Frames[from:to+1], from), nil
}

// Bosses lists the bosses.
func (s *Service) Bosses(ctx context.Context, c caller.Caller, _ apitypes.None) (apitypes.Bosses, error) {
	clearedBy, err := s.ladder.ClearedBy(ctx)
	out := make([]apitypes.Boss, len(bots.Of(game.Lowest())))
	for i, boss := range bots.Of(game.Lowest()) {
		out[i] = apitypes.Boss{
			Key: boss.Key, Name: boss.Name().In(c.Lang), Lesson: boss.Lesson().In(c.Lang), Rating: int(boss.Rating), ClearedBy: clearedBy[i],
		}
	}
	return apitypes.Bosses{Bosses: out}, err
}

// Ladder returns a page of the ladder.
func (s *Service) Ladder(ctx context.Context, _ caller.Caller, request apitypes.LadderRequest) (apitypes.Ladder, error) {
	limit, err := pageSize(request.Limit, 50, 500)
	if err != nil {
		return apitypes.Ladder{}, err
	}
	if request.Offset < 0 || request.Offset > math.MaxInt32 {
		return apitypes.Ladder{}, problem.OutOfRange("offset", 0, math.MaxInt32)
	}
	page, err := s.ladder.Page(ctx, request.Offset, limit)
	return apitypes.Ladder{Teams: apitypes.List(page.Teams, standing), Total: page.Total, Placing: apitypes.List(page.Placing, standing)}, err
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

// Place is how a team stands on the ladder, or nil before it has published.
func (s *Service) Place(ctx context.Context, of team.Team) (*apitypes.Place, error) {
	place, err := s.ladder.Standing(ctx, of)
	if place == nil {
		return nil, err
	}
	return new(standing(*place).Place), err
}

// Profile describes any team to anyone.
func (s *Service) Profile(ctx context.Context, c caller.Caller, request apitypes.IDRequest) (apitypes.Profile, error) {
	of, err := s.teams.Public(ctx, request.ID)
	if err != nil {
		return apitypes.Profile{}, err
	}
	out := apitypes.Profile{ID: of.ID, Name: of.Name, ActiveVersion: ActiveVersion(of), Bosses: BossProgress(c, of)}
	if out.Ladder, err = s.Place(ctx, of); err != nil {
		return out, err
	}

	versions, err := s.teams.Versions(ctx, of.ID)
	slices.Reverse(versions)
	if err != nil {
		return out, err
	}
	out.Versions = apitypes.List(versions, func(v team.Version) apitypes.RatedVersion {
		return apitypes.RatedVersion{
			Number: v.Number, Hash: v.Hash, PublishedAt: v.PublishedAt, Rating: v.Rating, Uncertainty: v.Uncertainty, Matches: v.Matches,
		}
	})

	history, err := s.ladder.History(ctx, of.ID)
	if err != nil {
		return out, err
	}
	out.RatingHistory = apitypes.List(history, func(p ladder.RatingPoint) apitypes.RatingPoint { return apitypes.RatingPoint(p) })

	rivalries, err := s.ladder.Rivalries(ctx, of.ID)
	if err != nil {
		return out, err
	}
	out.HeadToHead = apitypes.List(rivalries, func(r ladder.Rivalry) apitypes.Rivalry {
		rival := c.Contender(archive.Bot{Owner: r.Owner, Name: r.Name})
		return apitypes.Rivalry{Name: rival.Name, TeamID: rival.TeamID, Boss: rival.Boss, Wins: r.Wins, Draws: r.Draws, Losses: r.Losses}
	})

	latest, err := s.matchesOf(ctx, c, of.ID, apitypes.MatchesRequest{})
	out.Matches = latest.Matches
	return out, err
}

// TeamMatches lists any team's official matches.
func (s *Service) TeamMatches(ctx context.Context, c caller.Caller, request apitypes.TeamMatchesRequest) (apitypes.Matches, error) {
	if _, err := s.teams.Public(ctx, request.ID); err != nil {
		return apitypes.Matches{}, err
	}
	return s.matchesOf(ctx, c, request.ID, request.MatchesRequest)
}

func (s *Service) matchesOf(ctx context.Context, c caller.Caller, teamID string, request apitypes.MatchesRequest) (apitypes.Matches, error) {
	limit, err := pageSize(request.Limit, 20, 100)
	if err != nil {
		return apitypes.Matches{}, err
	}
	matches, err := s.archive.OfTeam(ctx, teamID, request.Before, limit)
	return apitypes.Matches{Matches: apitypes.List(matches, func(m *archive.Record) apitypes.MatchSummary { return c.MatchSummary(m, teamID) })}, err
}

// Rules gathers the numbers of the league and the server's limits.
func Rules() apitypes.Rules {
	return apitypes.NewRules(&game.Wood, match.Engine, apitypes.Limits{
		CodeBytes: script.MaxBytes, TickOps: match.TickOps, MatchOps: match.MatchOps,
		TickCPUMs: match.TickCPU.Milliseconds(), MatchCPUMs: match.MatchCPU.Milliseconds(),
		MemoryBytes: match.MemoryBytes, CallDepth: match.CallDepth, OrdersPerTick: game.MaxEntries,
		CooldownMs: quota.Cooldown.Milliseconds(), CPUShare: 1.0 / quota.AskedShare, CPUBurstMs: quota.AskedBurst.Milliseconds(),
		ComparePairs: lab.MaxPairs, CompareOpponents: lab.MaxOpponents, CompareCPUMs: lab.MaxCompareCPU.Milliseconds(),
		FailedChallengesPerHour: ladder.FailedChallenges,
	})
}

// ActiveVersion is nil before the first publish.
func ActiveVersion(of team.Team) *int {
	if of.ActiveVersion == 0 {
		return nil
	}
	return &of.ActiveVersion
}

// BossProgress says which bosses a team has cleared.
func BossProgress(c caller.Caller, of team.Team) []apitypes.BossProgress {
	out := make([]apitypes.BossProgress, len(bots.Of(game.Lowest())))
	for i, boss := range bots.Of(game.Lowest()) {
		out[i] = apitypes.BossProgress{Key: boss.Key, Name: boss.Name().In(c.Lang), Cleared: i < of.BossesCleared}
	}
	return out
}
