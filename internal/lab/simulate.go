package lab

import (
	"cmp"
	"context"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// Simulation asks for one match. Without Code the draft plays, and without Seed one is made up.
// A Side of Nobody is home. In a drill from a stored match, that and an absent Opponent are as they were in it.
type Simulation struct {
	League   *game.League // nil leaves it to the opponent
	Opponent Opponent
	Side     game.Side
	Seed     *string
	Code     *string
	Profile  bool // the record then has one
	DrillRequest
}

// Simulate plays and stores one match, and says when the cooldown ends.
func (l *Lab) Simulate(ctx context.Context, me team.Team, request Simulation) (*archive.Record, time.Time, error) {
	return l.simulate(ctx, me, request, true)
}

// Profile plays code in the place of one of the team's whole matches, with its league, opponent, side and seed, and
// counts where the ops go.
func (l *Lab) Profile(ctx context.Context, me team.Team, matchID, code string) (*archive.Record, time.Time, error) {
	played, err := l.archive.Get(ctx, matchID)
	if err != nil {
		return nil, time.Time{}, err
	}
	opponent, side, err := l.rematch(ctx, me.ID, matchID)
	if err != nil {
		return nil, time.Time{}, err
	}
	return l.Simulate(ctx, me, Simulation{
		League: played.League, Opponent: opponent, Side: side, Seed: &played.Seed, Code: &code, Profile: true,
	})
}

// trialSeed marks a match that a review played by itself, and so says nothing of where the team means to play.
const trialSeed = "review-trial"

// Trial returns a match of a draft against the team's Benchmark, for its review. It plays one only if none is
// stored, and then without the cooldown, which the team's agent may be using up.
func (l *Lab) Trial(ctx context.Context, me team.Team, in *game.League, draft team.Draft) (*archive.Record, error) {
	opponent, err := l.resolve(ctx, me, in, "opponent", Benchmark(me, in))
	if err != nil {
		return nil, err
	}
	earlier, err := l.Simulations(ctx, me.ID, draft.Hash)
	if err != nil {
		return nil, err
	}
	for _, played := range earlier {
		other := played.Bots[played.AskerSide.Other()]
		if played.League == in && other.Owner == opponent.Owner && other.Hash == opponent.Hash {
			return l.archive.Get(ctx, played.ID)
		}
	}
	played, _, err := l.simulate(ctx, me,
		Simulation{League: in, Opponent: Benchmark(me, in), Seed: new(trialSeed), Code: &draft.Code}, false)
	return played, err
}

// LeaguesTried lists the leagues in which a team has simulated or compared the code with this hash, or for "" any
// code. The latest comes first.
func (l *Lab) LeaguesTried(ctx context.Context, teamID, hash string) ([]*game.League, error) {
	names, err := l.db.LeaguesTried(ctx, teamID, hash, trialSeed)
	tried := make([]*game.League, len(names))
	for i, name := range names {
		tried[i] = game.FindLeague(name)
	}
	return tried, err
}

// Simulations lists the team's latest simulations of the code with this hash, newest first, without their replays.
func (l *Lab) Simulations(ctx context.Context, teamID, hash string) ([]*archive.Record, error) {
	return l.archive.SimulationsOf(ctx, teamID, hash, 50)
}

func (l *Lab) simulate(
	ctx context.Context, me team.Team, request Simulation, withCooldown bool,
) (*archive.Record, time.Time, error) {
	if from := request.From; from != nil && from.MatchID != "" {
		opponent, side, err := l.rematch(ctx, me.ID, from.MatchID)
		if err != nil {
			return nil, time.Time{}, err
		}
		if request.Opponent = cmp.Or(request.Opponent, opponent); request.Side == game.Nobody {
			request.Side = side
		}
	}
	request.Side = max(request.Side, game.Home)
	mine, sides, spec, err := l.prepare(ctx, me, request)
	if err != nil {
		return nil, time.Time{}, err
	}
	if request.Profile {
		spec.Profile = &request.Side
	}
	turn, err := l.gate.Begin(ctx, me.ID, withCooldown)
	if err != nil {
		return nil, time.Time{}, err
	}
	defer turn.End(ctx)
	report, err := l.play(ctx, turn, sides, spec)
	if err != nil {
		return nil, time.Time{}, err
	}
	if diagnostics := report.Bots[request.Side].Diagnostics; script.HasError(diagnostics) {
		return nil, time.Time{}, problem.Invalid(diagnostics)
	}

	played := archive.NewRecord(archive.Simulation, spec, sides, report)
	played.AskerSide, played.Profile = request.Side, report.Profile
	packed, err := played.Pack()
	if err != nil {
		return nil, time.Time{}, err
	}
	return played, turn.NextAt, l.commit(ctx, turn, mine, packed.Save)
}

// prepare does all that can refuse a request before it takes the team's turn.
func (l *Lab) prepare(
	ctx context.Context, me team.Team, request Simulation,
) (mine candidate, sides [2]archive.Bot, spec match.Spec, err error) {
	own, other := request.Side, request.Side.Other()
	if spec.Seed, err = ChooseSeed(request.Seed); err != nil {
		return mine, sides, spec, err
	}
	spec.League, spec.Drill, err = l.arrange(ctx, me, request.League, request.DrillRequest, request.Opponent)
	if err != nil {
		return mine, sides, spec, err
	}
	spec.Drill = spec.Drill.As(own)
	if mine, err = l.candidate(ctx, me, request.Code); err != nil {
		return mine, sides, spec, err
	}
	sides[own], spec.Sources[own] = mine.Bot, mine.code
	if sides[other], err = l.resolve(ctx, me, spec.League, "opponent", request.Opponent); err == nil {
		spec.Sources[other], err = l.archive.Source(ctx, sides[other])
	}
	return mine, sides, spec, err
}
