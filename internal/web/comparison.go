package web

import (
	"math"
	"strconv"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/problem"
)

// comparisonView is the code under review against the live version. Its Status is "" if they have not been compared.
type comparisonView struct {
	apitypes.CompareStatus
	TeamID, Hash string
	League       *game.League
	Live         int
	// AgainstField says that both played the same opponents, and not each other.
	AgainstField bool
	// The estimate and its interval as places on a bar from 0 to 100, on which 50 is no difference.
	Low, Middle, High    float64
	UsualPairs, MaxPairs int
	Refusal              *refusal
}

func (s *site) comparison(v *visit, hash string) (comparisonView, error) {
	view := comparisonView{
		TeamID: v.Team.ID, Hash: hash, League: v.league(), Live: v.Team.In(v.league()).ActiveVersion,
		UsualPairs: lab.DefaultPairs, MaxPairs: lab.MaxPairs,
	}
	found, err := s.Lab.ComparisonWithLive(v.ctx, v.Team, view.League, hash)
	if found == nil {
		return view, err
	}
	view.CompareStatus, view.AgainstField = agent.StatusOf(v.Reader, found), found.Plan.Opponents > 0
	if result := view.Comparison; result != nil {
		low, high := result.EloInterval[0], result.EloInterval[1]
		reach := 1.1 * max(-low, high, 100)
		place := func(elo float64) float64 { return math.Round(500+500*elo/reach) / 10 }
		view.Low, view.Middle, view.High = place(low), place(result.Elo), place(high)
	}
	return view, nil
}

func (s *site) showComparison(v *visit) error {
	draft, err := s.Drafts.Get(v.ctx, v.Team.ID, v.reviewedHash())
	if err != nil {
		return err
	}
	view, err := s.comparison(v, draft.Hash)
	if err != nil {
		return err
	}
	return v.renderPart("review", "comparison", view)
}

func (s *site) startComparison(v *visit) error {
	draft, err := s.Drafts.Get(v.ctx, v.Team.ID, v.reviewedHash())
	if err != nil {
		return err
	}
	if v.Team.In(v.league()).ActiveVersion == 0 {
		return problem.New(problem.NotFound, "team.no_versions")
	}
	request := lab.CompareRequest{League: v.league(), Baseline: lab.Benchmark(v.Team, v.league()), Code: &draft.Code}
	if asked := v.field("pairs"); asked != "" {
		pairs, err := strconv.Atoi(asked)
		if err != nil {
			return badField("pairs")
		}
		request.Pairs = &pairs
	}
	v.formPage = "/team/review/" + draft.Hash + league.Query(v.league())
	_, cause := s.Lab.Compare(v.ctx, v.Team, request)
	if cause == nil {
		return v.redirect(v.formPage + "#comparison")
	}
	view, err := s.review(v)
	if err != nil {
		return err
	}
	if !view.Comparable() {
		return cause
	}
	return v.refuse(cause, "review", func(r *refusal) any {
		view.Comparison.Refusal = r
		return view
	})
}
