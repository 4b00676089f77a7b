package agent

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/position"
	"github.com/football-code-arena/arena/internal/problem"
)

// MaxWait is the longest that a request waits for a comparison.
const MaxWait = 30 * time.Second

func opponent(o apitypes.Opponent) lab.Opponent {
	return lab.Opponent{Kind: lab.OpponentKind(o.Kind), Key: o.Key, Version: o.Version, Hash: o.Hash, TeamID: o.TeamID}
}

func drill(request apitypes.DrillRequest) (out lab.DrillRequest, err error) {
	if out.Ticks = request.Ticks; request.From != nil {
		out.From, err = position.Parse("from", request.From)
	}
	return out, err
}

// Simulate plays one match.
func (s *Service) Simulate(
	ctx context.Context, c caller.Caller, request apitypes.SimulateRequest,
) (apitypes.Simulation, error) {
	start, err := drill(request.DrillRequest)
	if err != nil {
		return apitypes.Simulation{}, err
	}
	if request.Opponent == nil && (start.From == nil || start.From.MatchID == "") {
		return apitypes.Simulation{}, problem.New(problem.BadRequest, "agent.no_opponent", "field", "opponent")
	}
	mySide, err := apitypes.ParseSide(request.Side)
	if err != nil {
		return apitypes.Simulation{}, err
	}
	rows := *cmp.Or(request.ProfileRows, new(apitypes.UsualProfileRows))
	if rows < 1 || rows > apitypes.MaxProfileRows {
		return apitypes.Simulation{}, problem.OutOfRange("profileRows", 1, apitypes.MaxProfileRows)
	}
	in, err := league.Parse(request.League)
	if err != nil {
		return apitypes.Simulation{}, err
	}
	played, nextAt, err := s.lab.Simulate(ctx, c.Team, lab.Simulation{
		League: in, Opponent: opponent(*cmp.Or(request.Opponent, &apitypes.Opponent{})),
		Side: mySide, DrillRequest: start,
		Profile: request.Profile, Seed: (*string)(request.Seed), Code: request.Code,
	})
	if err != nil {
		return apitypes.Simulation{}, err
	}
	out := c.Simulation(played, nextAt)
	if played.Profile != nil {
		out.Profile = new(apitypes.NewProfile(played.Profile, rows, ""))
	}
	return out, nil
}

// Compare queues a comparison.
func (s *Service) Compare(
	ctx context.Context, c caller.Caller, request apitypes.CompareRequest,
) (apitypes.CompareStarted, error) {
	if request.Baseline == nil {
		return apitypes.CompareStarted{}, problem.New(problem.BadRequest, "agent.no_opponent", "field", "baseline")
	}
	in, err := league.Parse(request.League)
	if err != nil {
		return apitypes.CompareStarted{}, err
	}
	start, err := drill(request.DrillRequest)
	if err != nil {
		return apitypes.CompareStarted{}, err
	}
	id, err := s.lab.Compare(ctx, c.Team, lab.CompareRequest{
		League: in, Baseline: opponent(*request.Baseline), Opponents: apitypes.List(request.Opponents, opponent),
		Pairs: request.Pairs, Seed: (*string)(request.Seed), Code: request.Code, UntilClear: request.UntilClear,
		DrillRequest: start,
	})
	return apitypes.CompareStarted{ID: id, URL: c.BaseURL + "/api/agent/compare/" + id}, err
}

// CompareStatus says how far a comparison has come, waiting for it if asked.
func (s *Service) CompareStatus(
	ctx context.Context, c caller.Caller, request apitypes.CompareStatusRequest,
) (apitypes.CompareStatus, error) {
	wait := time.Duration(min(max(request.Wait, 0), int(MaxWait.Seconds()))) * time.Second
	comparison, err := s.lab.Comparison(ctx, c.Team.ID, request.ID, wait)
	if err != nil {
		return apitypes.CompareStatus{}, err
	}
	out := StatusOf(c.Reader, comparison)
	if request.Rows && out.Comparison != nil {
		out.Comparison.Rows = c.Rows(comparison.Result(), comparison.LineUp)
	}
	return out, nil
}

// CancelCompare abandons a comparison. One that has already ended stays as it is.
func (s *Service) CancelCompare(
	ctx context.Context, c caller.Caller, request apitypes.IDRequest,
) (apitypes.CompareStatus, error) {
	if err := s.lab.CancelComparison(ctx, c.Team.ID, request.ID); err != nil {
		return apitypes.CompareStatus{}, err
	}
	return s.CompareStatus(ctx, c, apitypes.CompareStatusRequest{ID: request.ID})
}

// StatusOf renders a comparison.
func StatusOf(reader apitypes.Reader, c *lab.Comparison) apitypes.CompareStatus {
	out, result := apitypes.CompareStatus{
		ID: c.ID, Status: string(c.Status), Progress: float64(100*c.Played()/c.Plan.Matches()) / 100,
	}, c.Result()
	if c.Status == lab.Done {
		out.Comparison = new(reader.Comparison(result, c.LineUp))
	} else {
		out.SoFar = &apitypes.SoFar{
			Matches: result.Matches, A: result.Total[compare.A], B: result.Total[compare.B],
			Forfeits: reader.ForfeitGroups(result, c.LineUp),
		}
	}
	switch {
	case c.Status == lab.Running && c.Played() > 0:
		out.SoFar.SecondsLeft = new(int(math.Ceil(c.TimeLeft().Seconds())))
	case c.Status == lab.Failed:
		out.Note = reader.Lang.T("agent.compare.failed")
	case c.Status == lab.Done && c.Over():
		out.Progress = 1
	case c.Status == lab.Done:
		out.Note = reader.Lang.T("agent.compare.cut_short", "seconds", int(lab.MaxCompareCPU.Seconds()))
	}
	return out
}

// Ticks shows exactly what the caller's bot saw and did.
func (s *Service) Ticks(ctx context.Context, c caller.Caller, request apitypes.TicksRequest) (apitypes.Ticks, error) {
	return s.trace(ctx, c, request.ID, func(drill *game.Drill) (match.TraceRequest, error) {
		return request.Trace(drill, apitypes.MaxTicks)
	})
}

// Trace is Ticks for the owner's viewer: the whole match, without views.
func (s *Service) Trace(ctx context.Context, c caller.Caller, request apitypes.TicksRequest) (apitypes.Ticks, error) {
	return s.trace(ctx, c, request.ID, func(*game.Drill) (match.TraceRequest, error) {
		side, err := apitypes.ParseSide(request.Side)
		return match.TraceRequest{Side: side, To: game.Ticks - 1}, err
	})
}

func (s *Service) trace(
	ctx context.Context, c caller.Caller, matchID string, choose lab.ChooseTicks,
) (apitypes.Ticks, error) {
	played, err := s.lab.Ticks(ctx, c.Team.ID, matchID, choose)
	return apitypes.NewTicks(played.League, played.Side, played.Ticks), err
}
