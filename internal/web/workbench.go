package web

import (
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// workbenchView is the team page.
type workbenchView struct {
	Team  team.Team
	Nonce string
	// Done names what the owner has just done, if anything.
	Done string
	Form draftForm
	// Diagnostics are those of the current draft, unless the form holds other code.
	Diagnostics []apitypes.Diagnostic
	Broken      bool
	SavedBy     team.Author
	Standing    standingView
	Opponents   []opponentGroup
	Drafts      []draftRow

	SaveRefusal, PlayRefusal *refusal
	Conflict                 *conflictView
	// ToReview says that the conflict interrupted Review.
	ToReview bool
	Played   *playedView
	Costs    *costsView
	// WaitMs is how long it is until the team can simulate again.
	WaitMs int64
}

// draftForm is the editor's form. It is sent back with every refusal, so that nothing typed is lost.
type draftForm struct {
	Code, Note, BaseHash string
	Opponent, Seed, Side string
	// Unsaved says that Code is not the draft with BaseHash.
	Unsaved bool
}

type draftRow struct {
	team.Draft
	Current, Broken bool
}

// conflictView is the draft that someone else saved, and how the form's code differs from it.
type conflictView struct {
	Theirs team.Draft
	Diff   diffView
	// Again says that they saved once more while the owner was choosing.
	Again bool
}

func (s *site) showWorkbench(v *visit) error {
	draft, err := s.Drafts.Get(v.ctx, v.Team.ID, v.Team.DraftHash)
	if err != nil {
		return err
	}
	view, err := s.workbench(v, draftForm{Code: draft.Code, BaseHash: draft.Hash, Opponent: v.query("opponent")})
	if err != nil {
		return err
	}
	view.Done = v.query("done")
	if view.Played, err = s.lastPlayed(v, draft.Hash, view.Standing.League); err != nil {
		return err
	}
	return v.render("workbench", view)
}

// lastPlayed is the latest whole simulation of this code in a league, by the owner or the agent, or nil.
func (s *site) lastPlayed(v *visit, hash string, in *game.League) (*playedView, error) {
	simulations, err := s.Lab.Simulations(v.ctx, v.Team.ID, hash)
	latest := slices.IndexFunc(simulations, func(m *archive.Record) bool { return m.League == in && m.Drill == nil })
	if err != nil || latest < 0 {
		return nil, err
	}
	played, err := s.Archive.Get(v.ctx, simulations[latest].ID)
	if err != nil {
		return nil, err
	}
	return v.played(played), nil
}

// workbench gathers what the team page shows around the form.
func (s *site) workbench(v *visit, form draftForm) (workbenchView, error) {
	view := workbenchView{Team: v.Team, Nonce: v.nonce, Form: form, Diagnostics: []apitypes.Diagnostic{}}
	history, err := s.Drafts.History(v.ctx, v.Team.ID)
	if err != nil {
		return view, err
	}
	for _, draft := range history {
		view.Drafts = append(view.Drafts, draftRow{
			draft, draft.Hash == v.Team.DraftHash, script.HasError(draft.Diagnostics),
		})
		if draft.Hash == form.BaseHash && !form.Unsaved {
			view.Diagnostics, view.Broken = v.Diagnostics(draft.Diagnostics), script.HasError(draft.Diagnostics)
			view.SavedBy = draft.SavedBy
		}
	}
	if view.Standing, err = s.standing(v); err != nil {
		return view, err
	}
	view.Opponents, err = s.opponents(v, view.Standing.League, view.Standing.Versions, form.Opponent)
	return view, err
}

// playedView is a match as the team that played it sees it.
type playedView struct {
	apitypes.MatchSummary
	TeamID, Seed string
	Bot          apitypes.BotReport
}

// played is nil for a match whose replay is gone.
func (v *visit) played(m *archive.Record) *playedView {
	if m.Replay == nil {
		return nil
	}
	side, own := m.SideOf(v.Team.ID), v.Match(m, v.Team.ID).Bots
	return &playedView{
		MatchSummary: v.MatchSummary(m, v.Team.ID), TeamID: v.Team.ID, Seed: m.Seed,
		Bot: *[2]*apitypes.BotReport{own.Home, own.Away}[side],
	}
}
