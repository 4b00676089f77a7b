package public

import (
	"context"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/script"
)

// Leagues lists the leagues.
func (*Service) Leagues(_ context.Context, c caller.Caller, _ apitypes.None) (apitypes.Leagues, error) {
	return apitypes.Leagues{Leagues: apitypes.List(game.Leagues, func(l *game.League) apitypes.League {
		return apitypes.League{League: l.Name, Name: league.Title(l).In(c.Lang), Summary: league.Summary(l).In(c.Lang)}
	})}, nil
}

// Rules answers with RulesOf the league asked for.
func (*Service) Rules(_ context.Context, _ caller.Caller, request apitypes.LeagueRequest) (apitypes.Rules, error) {
	in, err := league.Choose(request.League)
	return RulesOf(in), err
}

// RulesOf gathers the numbers of a league and the server's limits.
func RulesOf(in *game.League) apitypes.Rules {
	return apitypes.NewRules(in, match.Engine, apitypes.Limits{
		CodeBytes: script.MaxBytes, TickOps: match.TickOps, MatchOps: match.MatchOps,
		TickCPUMs: match.TickCPU.Milliseconds(), MatchCPUMs: match.MatchCPU.Milliseconds(),
		MemoryBytes: match.MemoryBytes, CallDepth: match.CallDepth, OrdersPerTick: game.MaxEntries,
		CooldownMs: quota.Cooldown.Milliseconds(), CPUShare: 1.0 / quota.AskedShare,
		CPUBurstMs:   quota.AskedBurst.Milliseconds(),
		ComparePairs: lab.MaxPairs, CompareOpponents: lab.MaxOpponents, CompareCPUMs: lab.MaxCompareCPU.Milliseconds(),
		FailedChallengesPerHour: ladder.FailedChallenges,
	})
}
