package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/game"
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
	Team   team.Team
	League *game.League
	// Live is the number of the team's active version in the league, or 0.
	Live    int
	Leagues []tab
	// TriedIn is another league, if the code has been tried there and never here. Publishing then asks first.
	TriedIn *game.League
	// Version is the one that this code already is in the league, or nil. It is made live, not published again.
	Version     *team.Version
	Draft       team.Draft
	Code        string
	Diagnostics []apitypes.Diagnostic
	// Broken code cannot be published, and IsLive code need not be.
	Broken, IsLive bool
	Frozen         bool
	// Diff is from the live version, or from nothing before the first publish.
	Diff diffView
	// Trial is played only for ?trial=1, which the page's script asks for, so that the rest shows at once.
	Trial        *playedView
	TrialRefusal *refusal
	// Forfeits counts this code's known forfeits, and Forfeit is the latest, unless its replay is gone.
	Forfeits   int
	Forfeit    *playedView
	Comparison comparisonView
}

// Comparable says that there is a live version, and other code that can play it.
func (r reviewView) Comparable() bool { return r.Live > 0 && !r.IsLive && !r.Broken }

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
		League: v.league(), Live: v.Team.In(v.league()).ActiveVersion,
		Leagues: v.leagueTabs("/team/review/"+draft.Hash, v.league()),
		Team:    v.Team, Draft: draft, Code: reviewable(draft.Code), Diagnostics: v.Diagnostics(draft.Diagnostics),
		Broken: script.HasError(draft.Diagnostics), IsLive: live.Hash == draft.Hash,
		Diff:   diffOf(live.Code, draft.Code),
		Frozen: v.Settings.Frozen(),
	}
	if view.Version, err = s.versionOf(v, draft.Hash); err != nil {
		return view, err
	}
	if version := view.Version; version != nil {
		view.Draft.Note, view.Draft.SavedAt = version.Note, version.PublishedAt
	}
	tried, err := s.Lab.LeaguesTried(v.ctx, v.Team.ID, draft.Hash)
	if err != nil {
		return view, err
	}
	if len(tried) > 0 && !slices.Contains(tried, view.League) && view.Version == nil {
		view.TriedIn = tried[0]
	}
	if !view.Broken && v.query("trial") != "" {
		s.addTrial(v, &view)
	}
	if view.Comparison, err = s.comparison(v, draft.Hash); err != nil {
		return view, err
	}
	return view, s.addForfeits(v, &view)
}

// versionOf finds code among the team's versions in the league. If several have it, the live one comes first, then
// the one that the address names, then the latest.
func (s *site) versionOf(v *visit, hash string) (found *team.Version, err error) {
	versions, err := s.Teams.VersionsWith(v.ctx, v.Team.ID, hash, v.league())
	for _, version := range versions {
		if version.Number == v.Team.In(v.league()).ActiveVersion {
			return &version, err
		}
		if found == nil || strconv.Itoa(version.Number) == v.query("version") {
			found = &version
		}
	}
	return found, err
}

// liveCode is the zero Draft before the first publish in the league.
func (s *site) liveCode(v *visit) (team.Draft, error) {
	live := v.Team.In(v.league()).ActiveVersion
	if live == 0 {
		return team.Draft{}, nil
	}
	version, err := s.Teams.Version(v.ctx, v.Team.ID, live)
	if err != nil {
		return team.Draft{}, err
	}
	return s.Drafts.Get(v.ctx, v.Team.ID, version.Hash)
}

// addTrial cannot fail: the owner can review and publish while the server is too busy to play.
func (s *site) addTrial(v *visit, view *reviewView) {
	played, err := s.Lab.Trial(v.ctx, v.Team, view.League, view.Draft)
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
	official, err := s.Archive.OfTeam(v.ctx, v.Team.ID, nil, "", searchedForForfeits)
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
