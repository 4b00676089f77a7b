package web

import (
	"slices"
	"strings"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/respond"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// searchedForForfeits is how many of the team's latest official matches a review looks through.
const searchedForForfeits = 50

type reviewView struct {
	Team        team.Team
	Draft       team.Draft
	Code        string
	Diagnostics []apitypes.Diagnostic
	// Broken code cannot be published, and IsLive code need not be.
	Broken, IsLive bool
	// Diff is from the live version, or from nothing before the first publish.
	Diff         diffView
	Trial        *playedView
	TrialRefusal *refusal
	// Forfeits counts this code's known forfeits, and Forfeit is the latest, unless its replay is gone.
	Forfeits   int
	Forfeit    *playedView
	Comparison comparisonView
}

// Comparable says that there is a live version, and other code that can play it.
func (r reviewView) Comparable() bool { return r.Team.ActiveVersion > 0 && !r.IsLive && !r.Broken }

func (v *visit) reviewedHash() string { return strings.ToLower(v.r.PathValue("hash")) }

func (s *site) showReview(v *visit) error {
	view, err := s.review(v)
	if err != nil {
		return err
	}
	return v.render("review", view)
}

func (s *site) review(v *visit) (reviewView, error) {
	draft, err := s.Publisher.Review(v.ctx, v.Team.ID, v.reviewedHash())
	if err != nil {
		return reviewView{}, err
	}
	live, err := s.liveCode(v)
	if err != nil {
		return reviewView{}, err
	}
	view := reviewView{
		Team: v.Team, Draft: draft, Code: reviewable(draft.Code), Diagnostics: v.Diagnostics(draft.Diagnostics),
		Broken: script.HasError(draft.Diagnostics), IsLive: live.Hash == draft.Hash, Diff: diffOf(live.Code, draft.Code),
	}
	if !view.Broken {
		s.addTrial(v, &view)
	}
	if view.Comparison, err = s.comparison(v, draft.Hash); err != nil {
		return view, err
	}
	return view, s.addForfeits(v, &view)
}

// liveCode is the zero Draft before the first publish.
func (s *site) liveCode(v *visit) (team.Draft, error) {
	if v.Team.ActiveVersion == 0 {
		return team.Draft{}, nil
	}
	version, err := s.Teams.Version(v.ctx, v.Team.ID, v.Team.ActiveVersion)
	if err != nil {
		return team.Draft{}, err
	}
	return s.Drafts.Get(v.ctx, v.Team.ID, version.Hash)
}

// addTrial cannot fail: the owner can review and publish while the server is too busy to play.
func (s *site) addTrial(v *visit, view *reviewView) {
	played, err := s.Lab.Trial(v.ctx, v.Team, view.Draft)
	if err == nil {
		view.Trial = v.played(played)
	} else if explained := respond.Explain(v.ctx, err); explained.Code == problem.CodeInvalid { // it was saved unchecked
		view.Broken, view.Diagnostics = true, v.Diagnostics(explained.Diagnostics)
	} else {
		view.TrialRefusal = v.refusal(explained)
	}
}

func (s *site) addForfeits(v *visit, view *reviewView) error {
	simulated, err := s.Lab.Simulations(v.ctx, v.Team.ID, view.Draft.Hash)
	if err != nil {
		return err
	}
	official, err := s.Archive.OfTeam(v.ctx, v.Team.ID, "", searchedForForfeits)
	if err != nil {
		return err
	}
	forfeited := slices.DeleteFunc(append(simulated, official...), func(m *archive.Record) bool {
		side := m.SideOf(v.Team.ID)
		return m.Bots[side].Hash != view.Draft.Hash || m.Forfeits[side] == ""
	})
	view.Forfeits = len(forfeited)
	if result := view.Comparison.Comparison; result != nil {
		view.Forfeits += result.A.Forfeits
	}
	if len(forfeited) == 0 {
		return nil
	}
	example, err := s.Archive.Get(v.ctx, forfeited[0].ID)
	if err == nil {
		view.Forfeit = v.played(example)
	}
	return err
}
