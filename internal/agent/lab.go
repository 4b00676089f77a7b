package agent

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
)

const (
	// MaxTicks is the most ticks in one request. Each is over a kilobyte, so without a last tick it is usualTicks.
	MaxTicks   = 50
	usualTicks = 3
	// MaxWait is the longest that a request waits for a comparison.
	MaxWait = 30 * time.Second
)

func opponent(o apitypes.Opponent) lab.Opponent {
	return lab.Opponent{Kind: lab.OpponentKind(o.Kind), Key: o.Key, Version: o.Version, Hash: o.Hash, TeamID: o.TeamID}
}

// side reads an optional "home" or "away".
func side(name string, whenAbsent game.Side) (game.Side, error) {
	if name == "" {
		return whenAbsent, nil
	}
	if parsed := game.ParseSide(name); parsed != game.Nobody {
		return parsed, nil
	}
	return game.Nobody, problem.New(problem.BadRequest, "agent.bad_side")
}

// Simulate plays one match.
func (s *Service) Simulate(ctx context.Context, c caller.Caller, request apitypes.SimulateRequest) (apitypes.Simulation, error) {
	if request.Opponent == nil {
		return apitypes.Simulation{}, problem.New(problem.BadRequest, "agent.no_opponent", "field", "opponent")
	}
	mySide, err := side(request.Side, game.Home)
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
		League: in, Opponent: opponent(*request.Opponent), Side: mySide, Profile: request.Profile, Seed: (*string)(request.Seed), Code: request.Code,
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
func (s *Service) Compare(ctx context.Context, c caller.Caller, request apitypes.CompareRequest) (apitypes.CompareStarted, error) {
	if request.Baseline == nil {
		return apitypes.CompareStarted{}, problem.New(problem.BadRequest, "agent.no_opponent", "field", "baseline")
	}
	in, err := league.Parse(request.League)
	if err != nil {
		return apitypes.CompareStarted{}, err
	}
	id, err := s.lab.Compare(ctx, c.Team, lab.CompareRequest{
		League: in, Baseline: opponent(*request.Baseline), Opponents: apitypes.List(request.Opponents, opponent),
		Pairs: request.Pairs, Seed: (*string)(request.Seed), Code: request.Code,
	})
	return apitypes.CompareStarted{ID: id, URL: c.BaseURL + "/api/agent/compare/" + id}, err
}

// CompareStatus says how far a comparison has come, waiting for it if asked.
func (s *Service) CompareStatus(ctx context.Context, c caller.Caller, request apitypes.CompareStatusRequest) (apitypes.CompareStatus, error) {
	wait := time.Duration(min(max(request.Wait, 0), int(MaxWait.Seconds()))) * time.Second
	comparison, err := s.lab.Comparison(ctx, c.Team.ID, request.ID, wait)
	if err != nil {
		return apitypes.CompareStatus{}, err
	}
	return StatusOf(c.Reader, comparison), nil
}

// CancelCompare abandons a comparison. One that has already ended stays as it is.
func (s *Service) CancelCompare(ctx context.Context, c caller.Caller, request apitypes.IDRequest) (apitypes.CompareStatus, error) {
	if err := s.lab.CancelComparison(ctx, c.Team.ID, request.ID); err != nil {
		return apitypes.CompareStatus{}, err
	}
	return s.CompareStatus(ctx, c, apitypes.CompareStatusRequest{ID: request.ID})
}

// StatusOf renders a comparison. It gives no verdict on the way, since stopping at the first good one would
// make it wrong far more than one time in twenty.
func StatusOf(reader apitypes.Reader, c *lab.Comparison) apitypes.CompareStatus {
	out := apitypes.CompareStatus{ID: c.ID, Status: string(c.Status), Progress: float64(100*c.Played()/c.Plan.Matches()) / 100}
	if c.Status == lab.Done {
		out.Comparison = new(reader.Comparison(c.Result(), c.LineUp))
	}
	if c.Status == lab.Failed {
		out.Note = reader.Lang.T("agent.compare.failed")
	} else if c.Status == lab.Done && c.Played() < c.Plan.Matches() {
		out.Note = reader.Lang.T("agent.compare.cut_short", "seconds", int(lab.MaxCompareCPU.Seconds()))
	}
	return out
}

// Ticks shows exactly what the caller's bot saw and did.
func (s *Service) Ticks(ctx context.Context, c caller.Caller, request apitypes.TicksRequest) (apitypes.Ticks, error) {
	from, to, err := request.Range(usualTicks, MaxTicks)
	if err != nil {
		return apitypes.Ticks{}, err
	}
	step := 1
	if request.Step != nil {
		step = *request.Step
	}
	if step < 1 || step > MaxTicks {
		return apitypes.Ticks{}, problem.OutOfRange("step", 1, MaxTicks)
	}
	out, err := s.trace(ctx, c, request, match.TraceRequest{From: from, To: to, Views: true})
	out.Ticks = slices.DeleteFunc(out.Ticks, func(t apitypes.Tick) bool { return (t.Tick-from)%step != 0 })
	return out, err
}

// Trace is Ticks for the owner's viewer: the whole match, without views.
func (s *Service) Trace(ctx context.Context, c caller.Caller, request apitypes.TicksRequest) (apitypes.Ticks, error) {
	return s.trace(ctx, c, request, match.TraceRequest{To: game.Ticks - 1})
}

func (s *Service) trace(ctx context.Context, c caller.Caller, request apitypes.TicksRequest, wanted match.TraceRequest) (_ apitypes.Ticks, err error) {
	if wanted.Side, err = side(request.Side, game.Nobody); err != nil {
		return apitypes.Ticks{}, err
	}
	played, err := s.lab.Ticks(ctx, c.Team.ID, request.ID, wanted)
	return apitypes.NewTicks(played.League, played.Side, played.Ticks), err
}
