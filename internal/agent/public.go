package agent

import (
	"context"
	"math"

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
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

// Public answers what needs no key, and runs no code.
type Public struct {
	db          *store.DB
	ladder      *ladder.Ladder
	archive     *archive.Archive
	tournaments *tournament.Results
}

// NewPublic reads a database.
func NewPublic(db *store.DB) *Public {
	return &Public{db: db, ladder: ladder.Open(db), archive: archive.Open(db), tournaments: tournament.Open(db)}
}

// Match returns a match, with the caller's own bot's report if it played.
func (p *Public) Match(ctx context.Context, c caller.Caller, request apitypes.IDRequest) (apitypes.Match, error) {
	played, err := p.archive.Get(ctx, request.ID)
	if err != nil {
		return apitypes.Match{}, err
	}
	return c.Match(played, c.Team.ID), nil
}

// Frames returns a match's positions.
func (p *Public) Frames(ctx context.Context, _ caller.Caller, request apitypes.RangeRequest) (apitypes.Frames, error) {
	from, to, err := tickRange(request, game.Ticks, game.Ticks)
	if err != nil {
		return apitypes.Frames{}, err
	}
	played, err := p.archive.Get(ctx, request.ID)
	if err != nil {
		return apitypes.Frames{}, err
	}
	if played.Replay == nil {
		return apitypes.Frames{}, problem.New(problem.NotFound, "archive.pruned")
	}
	return apitypes.NewFrames(played.League, played.Replay.Frames[from:to+1], from), nil
}

// Bosses lists the bosses.
func (p *Public) Bosses(ctx context.Context, c caller.Caller, _ apitypes.None) (apitypes.Bosses, error) {
	clearedBy, err := p.ladder.ClearedBy(ctx)
	out := make([]apitypes.Boss, len(bots.Of(game.Lowest())))
	for i, boss := range bots.Of(game.Lowest()) {
		out[i] = apitypes.Boss{
			Key: boss.Key, Name: boss.Name().In(c.Lang), Lesson: boss.Lesson().In(c.Lang), Rating: int(boss.Rating), ClearedBy: clearedBy[i],
		}
	}
	return apitypes.Bosses{Bosses: out}, err
}

// Ladder returns a page of the ladder.
func (p *Public) Ladder(ctx context.Context, _ caller.Caller, request apitypes.LadderRequest) (apitypes.Ladder, error) {
	limit, err := pageSize(request.Limit, 50, 500)
	if err != nil {
		return apitypes.Ladder{}, err
	}
	if request.Offset < 0 || request.Offset > math.MaxInt32 {
		return apitypes.Ladder{}, outOfRange("offset", 0, math.MaxInt32)
	}
	page, err := p.ladder.Page(ctx, request.Offset, limit)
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

func (p *Public) rating(ctx context.Context, of team.Team) (*apitypes.Place, error) {
	place, err := p.ladder.Standing(ctx, of)
	if place == nil {
		return nil, err
	}
	return new(standing(*place).Place), err
}

// Profile describes any team to anyone.
func (p *Public) Profile(ctx context.Context, c caller.Caller, request apitypes.IDRequest) (apitypes.Profile, error) {
	of, err := team.Public(ctx, p.db, request.ID)
	if err != nil {
		return apitypes.Profile{}, err
	}
	out := apitypes.Profile{ID: of.ID, Name: of.Name, ActiveVersion: activeVersion(of), Bosses: bossProgress(c, of)}
	if out.Ladder, err = p.rating(ctx, of); err != nil {
		return out, err
	}

	versions, err := p.oldestFirst(ctx, of)
	if err != nil {
		return out, err
	}
	out.Versions = apitypes.List(versions, func(v team.Version) apitypes.RatedVersion {
		return apitypes.RatedVersion{
			Number: v.Number, Hash: v.Hash, PublishedAt: v.PublishedAt, Rating: v.Rating, Uncertainty: v.Uncertainty, Matches: v.Matches,
		}
	})

	history, err := p.ladder.History(ctx, of.ID)
	if err != nil {
		return out, err
	}
	out.RatingHistory = apitypes.List(history, func(p ladder.RatingPoint) apitypes.RatingPoint { return apitypes.RatingPoint(p) })

	rivalries, err := p.ladder.Rivalries(ctx, of.ID)
	if err != nil {
		return out, err
	}
	out.HeadToHead = apitypes.List(rivalries, func(r ladder.Rivalry) apitypes.Rivalry {
		rival := c.Contender(archive.Bot{Owner: r.Owner, Name: r.Name})
		return apitypes.Rivalry{Name: rival.Name, TeamID: rival.TeamID, Boss: rival.Boss, Wins: r.Wins, Draws: r.Draws, Losses: r.Losses}
	})

	latest, err := p.matchesOf(ctx, c, of.ID, apitypes.MatchesRequest{})
	out.Matches = latest.Matches
	return out, err
}

// TeamMatches lists any team's official matches.
func (p *Public) TeamMatches(ctx context.Context, c caller.Caller, request apitypes.TeamMatchesRequest) (apitypes.Matches, error) {
	if _, err := team.Public(ctx, p.db, request.ID); err != nil {
		return apitypes.Matches{}, err
	}
	return p.matchesOf(ctx, c, request.ID, request.MatchesRequest)
}

func (p *Public) matchesOf(ctx context.Context, c caller.Caller, teamID string, request apitypes.MatchesRequest) (apitypes.Matches, error) {
	limit, err := pageSize(request.Limit, 20, 100)
	if err != nil {
		return apitypes.Matches{}, err
	}
	matches, err := p.archive.OfTeam(ctx, teamID, request.Before, limit)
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
