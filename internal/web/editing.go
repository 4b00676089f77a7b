package web

import (
	"cmp"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\uFFFD")

// asInTextarea is code as a browser holds it, whatever it was given.
func asInTextarea(code string) string { return lineEnds.Replace(code) }

// postedForm reads the editor's form. Code that was not edited comes back byte for byte, and so keeps its hash.
func (s *site) postedForm(v *visit) (draftForm, error) {
	if !v.r.PostForm.Has("code") {
		return draftForm{}, badField("code")
	}
	form := draftForm{
		Code: asInTextarea(v.field("code")), Note: v.field("note"), BaseHash: cmp.Or(v.field("baseHash"), v.Team.DraftHash),
		Opponent: v.field("opponent"), Seed: v.field("seed"), Side: v.field("side"), Unsaved: true,
	}
	base, err := s.Drafts.Get(v.ctx, v.Team.ID, form.BaseHash)
	switch {
	case err == nil && asInTextarea(base.Code) == form.Code:
		form.Code, form.Unsaved = base.Code, false
	case err != nil && !problem.Has(err, problem.NotFound): // an agent can push the base out of the history
		return form, err
	case script.Hash(form.Code) == v.Team.DraftHash:
		form.BaseHash, form.Unsaved = v.Team.DraftHash, false
	}
	return form, nil
}

// saveDraft answers Save, Review (then=review), and the two ways out of a conflict: replace=HASH saves over that
// draft, and then=aside keeps it. Either way the other code stays in the history.
func (s *site) saveDraft(v *visit) error {
	form, err := s.postedForm(v)
	if err != nil {
		return err
	}
	edit := team.Edit{Code: form.Code, Note: form.Note, BaseHash: cmp.Or(v.field("replace"), form.BaseHash), By: team.Owner}
	if v.field("then") == "aside" {
		edit.BaseHash, edit.Aside = "", true
	}
	if form.Unsaved || form.Note != "" || v.field("replace") != "" {
		if _, err := s.Drafts.Save(v.ctx, v.Team.ID, edit); err != nil {
			return s.refuseSave(v, form, err)
		}
	}
	switch hash := script.Hash(form.Code); v.field("then") {
	case "review":
		return v.redirect("/team/review/" + hash + league.Query(v.teamLeague()))
	case "aside":
		return v.toTeamPage("set-aside", v.askedLeague)
	default:
		// The script takes its next baseHash from here, since an agent may save before the page is read.
		return v.toTeamPage("saved", v.askedLeague, "hash="+hash)
	}
}

func (s *site) refuseSave(v *visit, form draftForm, cause error) (err error) {
	var conflict *conflictView
	if problem.Has(cause, problem.DraftChanged) {
		if v.Team, err = s.Teams.Public(v.ctx, v.Team.ID); err != nil {
			return err
		}
		theirs, err := s.Drafts.Get(v.ctx, v.Team.ID, v.Team.DraftHash)
		if err != nil {
			return err
		}
		conflict = &conflictView{theirs, diffOf(theirs.Code, form.Code)}
	}
	view, err := s.workbench(v, form)
	if err != nil {
		return err
	}
	return v.refuse(cause, "workbench", func(r *refusal) any {
		view.SaveRefusal, view.Conflict = r, conflict
		return view
	})
}

// simulate plays the code in the form without saving it, so that it never disturbs an agent's draft.
func (s *site) simulate(v *visit) error {
	form, err := s.postedForm(v)
	if err != nil {
		return err
	}
	view, err := s.workbench(v, form)
	if err != nil {
		return err
	}
	request := lab.Simulation{Opponent: parseOpponent(form.Opponent), Side: game.Home, Code: &form.Code}
	// An opponent from a higher league takes the match there, and one from a lower comes up to this one.
	theirs, err := s.Lab.LeagueOf(v.ctx, v.Team, request.Opponent)
	if err != nil {
		return err
	}
	request.League = league.Implied(theirs, view.Standing.League)
	if form.Side == game.Away.String() {
		request.Side = game.Away
	}
	if form.Seed != "" {
		request.Seed = &form.Seed
	}
	played, nextAt, err := s.Lab.Simulate(v.ctx, v.Team, request)
	if err != nil {
		return v.refuse(err, "workbench", func(r *refusal) any {
			view.PlayRefusal, view.WaitMs = r, r.RetryAfterMs
			return view
		})
	}
	view.Played, view.WaitMs = v.played(played), max(0, time.Until(nextAt).Milliseconds())
	return v.render("workbench", view)
}

// check gives the diagnostics of code as it is typed.
func (s *site) check(v *visit) (any, error) {
	diagnostics, err := s.Drafts.Check(v.ctx, v.Team.ID, asInTextarea(v.field("code")))
	return v.Check(diagnostics), err
}
