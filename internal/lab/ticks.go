package lab

import (
	"context"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
)

// Trace is what one side's bot saw and did.
type Trace struct {
	League *game.League
	Side   game.Side
	Ticks  []match.TickTrace
}

// ChooseTicks says which ticks are wanted, knowing where the match began and ended.
type ChooseTicks func(*game.Drill) (match.TraceRequest, error)

// Ticks plays one of a team's matches again, and returns what its bot saw and did.
// The request's Side may be Nobody unless the team played itself and wants the other one.
func (l *Lab) Ticks(ctx context.Context, teamID, matchID string, choose ChooseTicks) (Trace, error) {
	played, err := l.archive.Get(ctx, matchID)
	if err != nil {
		return Trace{}, err
	}
	request, err := choose(played.Drill)
	if err != nil {
		return Trace{}, err
	}
	if request.Side == game.Nobody {
		request.Side = played.SideOf(teamID)
	}
	if request.Side == game.Nobody || !played.Owns(teamID, request.Side) {
		return Trace{}, problem.New(problem.NotFound, "lab.not_my_match")
	}
	trace, err := l.trace(ctx, teamID, played, request)
	return Trace{played.League, request.Side, trace}, err
}

func (l *Lab) trace(
	ctx context.Context, teamID string, played *archive.Record, request match.TraceRequest,
) ([]match.TickTrace, error) {
	spec, err := l.archive.Again(ctx, played)
	if err != nil {
		return nil, err
	}
	spec.Trace = &request
	if wait := l.replays.Take(teamID); wait > 0 {
		return nil, problem.Wait(problem.RateLimited, "lab.too_many_ticks", wait)
	}
	turn, err := l.gate.Begin(ctx, teamID, false)
	if err != nil {
		return nil, err
	}
	defer turn.End(ctx)
	report, err := l.play(ctx, turn, played.Bots, spec)
	if err != nil {
		return nil, err
	}
	if !played.Agrees(report) {
		return nil, problem.New(problem.Conflict, "lab.not_repeatable", "then", played.Engine, "now", match.Engine)
	}
	return report.Trace, nil
}
