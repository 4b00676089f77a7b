package lab

import (
	"cmp"
	"context"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/position"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/team"
)

// DrillRequest asks to start from a position. Without From it asks for a whole match.
type DrillRequest struct {
	From  *position.Position
	Ticks *int
}

// arrange settles a request's league, unless it asked for one, and its drill, if any.
func (l *Lab) arrange(
	ctx context.Context, me team.Team, in *game.League, request DrillRequest, opponents ...Opponent,
) (*game.League, *game.Drill, error) {
	theirs, err := l.LeagueOf(ctx, me, opponents...)
	switch {
	case err != nil:
		return nil, nil, err
	case request.From == nil && request.Ticks != nil:
		return nil, nil, problem.New(problem.BadRequest, "position.ticks_alone", "ticks", "ticks", "from", "from")
	case request.From == nil:
		return cmp.Or(in, theirs), nil, nil
	}
	from := request.From
	if from.MatchID != "" {
		if from, err = l.positionIn(ctx, me.ID, from); err != nil {
			return nil, nil, err
		}
	}
	return from.Start(in, theirs, request.Ticks)
}

// positionIn plays one of the team's matches again, to get exactly what its bot saw at a tick.
func (l *Lab) positionIn(ctx context.Context, teamID string, named *position.Position) (*position.Position, error) {
	tick, err := named.At()
	if err != nil {
		return nil, err
	}
	trace, err := l.Ticks(ctx, teamID, named.MatchID, func(*game.Drill) (match.TraceRequest, error) {
		return match.TraceRequest{Side: game.Nobody, From: tick, To: tick, Views: true}, nil
	})
	if err != nil {
		return nil, err
	}
	if len(trace.Ticks) == 0 {
		return nil, problem.New(problem.BadRequest, "position.not_played", "tick", tick)
	}
	return named.Seen(trace.League, *trace.Ticks[0].View), nil
}

// rematch is the other side of one of the team's matches, and the side that the team played. Another team plays its
// active version, as it always does.
func (l *Lab) rematch(ctx context.Context, teamID, matchID string) (Opponent, game.Side, error) {
	played, err := l.archive.Get(ctx, matchID)
	if err != nil {
		return Opponent{}, game.Nobody, err
	}
	side := played.SideOf(teamID)
	if side == game.Nobody {
		return Opponent{}, side, problem.New(problem.NotFound, "lab.not_my_match")
	}
	switch other := played.Bots[side.Other()]; {
	case other.TeamID() == "":
		return Opponent{Kind: BossOpponent, Key: other.Owner}, side, nil
	case other.Owner != teamID:
		return Opponent{Kind: TeamOpponent, TeamID: other.Owner}, side, nil
	case other.Version > 0:
		return Opponent{Kind: VersionOpponent, Version: other.Version}, side, nil
	default:
		return Opponent{Kind: DraftOpponent, Hash: other.Hash}, side, nil
	}
}
