package web

import (
	"cmp"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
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
	v.formPage = "/team?league=" + v.teamLeague().Name
	form := draftForm{
		Code: asInTextarea(v.field("code")), Note: v.field("note"),
		BaseHash: cmp.Or(v.field("baseHash"), v.Team.DraftHash),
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

// saveDraft answers Save, Review (then=review), and the two ways out of a conflict with the draft that the field
// theirs names: replace=HASH saves over it, and then=aside keeps it. Either way the other code stays in the history.
// A conflict that interrupted Review carries after=review.
func (s *site) saveDraft(v *visit) error {
	form, err := s.postedForm(v)
	if err != nil {
		return err
	}
	edit, err := s.editOf(v, form)
	if err != nil {
		return err
	}
	hash, toReview := script.Hash(form.Code), v.field("then") == "review" || v.field("after") == "review"
	if form.Unsaved || form.Note != "" || edit.Overrule || edit.Aside {
		_, refused := s.Drafts.Save(v.ctx, v.Team.ID, edit)
		conflict, err := s.conflictOf(v, form, refused)
		switch {
		case err != nil:
			return err
		case conflict != nil && conflict.Theirs.Hash == hash: // the same form, sent twice
		case refused != nil:
			return s.refuseSave(v, form, refused, conflict, toReview)
		}
	}
	// The script takes its next baseHash from the address, since an agent may save before the page is read.
	switch {
	case edit.Aside:
		return v.toTeamPage("set-aside", v.askedLeague)
	case toReview:
		return v.redirect("/team/review/" + hash + league.Query(v.teamLeague()))
	case edit.Overrule:
		return v.toTeamPage("overruled", v.askedLeague, "hash="+hash)
	default:
		return v.toTeamPage("saved", v.askedLeague, "hash="+hash)
	}
}

// editOf adds the owner's note to an agent's on the same code, where a plain save would replace it.
func (s *site) editOf(v *visit, form draftForm) (team.Edit, error) {
	edit := team.Edit{Code: form.Code, Note: form.Note, BaseHash: form.BaseHash, By: team.Owner}
	if v.field("then") == "aside" {
		edit.BaseHash, edit.Aside = v.field("theirs"), true
	} else if theirs := v.field("replace"); theirs != "" {
		edit.BaseHash, edit.Overrule = theirs, true
	}
	same, err := s.Drafts.Get(v.ctx, v.Team.ID, script.Hash(form.Code))
	if problem.Has(err, problem.NotFound) || same.SavedBy == team.Owner || same.Note == "" || form.Note == "" {
		return edit, nil
	}
	if edit.By, edit.Note = same.SavedBy, same.Note; !strings.HasSuffix(same.Note, "\n"+form.Note) {
		edit.Note += "\n" + form.Note
	}
	return edit, err
}

// conflictOf is nil unless a save was refused because the draft had changed.
func (s *site) conflictOf(v *visit, form draftForm, refused error) (_ *conflictView, err error) {
	if !problem.Has(refused, problem.DraftChanged) {
		return nil, nil
	}
	if v.Team, err = s.Teams.Public(v.ctx, v.Team.ID); err != nil {
		return nil, err
	}
	theirs, err := s.Drafts.Get(v.ctx, v.Team.ID, v.Team.DraftHash)
	shown := cmp.Or(v.field("replace"), v.field("theirs"))
	again := shown != "" && shown != theirs.Hash
	return &conflictView{Theirs: theirs, Diff: diffOf(theirs.Code, form.Code), Again: again}, err
}

func (s *site) refuseSave(v *visit, form draftForm, cause error, conflict *conflictView, toReview bool) error {
	view, err := s.workbench(v, form)
	if err != nil {
		return err
	}
	return v.refuse(cause, "workbench", func(r *refusal) any {
		view.SaveRefusal, view.Conflict, view.ToReview = r, conflict, toReview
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
	played, nextAt, err := s.play(v, form, view.Standing.League)
	if err != nil {
		return v.refuse(err, "workbench", func(r *refusal) any {
			view.PlayRefusal, view.WaitMs = r, r.RetryAfterMs
			return view
		})
	}
	view.Played, view.WaitMs = v.played(played), max(0, time.Until(nextAt).Milliseconds())
	view.Costs = costsOf(played.Profile, form.Code)
	return v.render("workbench", view)
}

// play plays the match that the form describes or, with profile=ID, that match again to count its ops.
func (s *site) play(v *visit, form draftForm, in *game.League) (*archive.Record, time.Time, error) {
	if id := v.field("profile"); id != "" {
		return s.Lab.Profile(v.ctx, v.Team, id, form.Code)
	}
	request := lab.Simulation{Opponent: parseOpponent(form.Opponent), Side: game.Home, Code: &form.Code}
	// An opponent from a higher league takes the match there, and one from a lower comes up to this one.
	theirs, err := s.Lab.LeagueOf(v.ctx, v.Team, request.Opponent)
	if err != nil {
		return nil, time.Time{}, err
	}
	request.League = league.Implied(theirs, in)
	if form.Side == game.Away.String() {
		request.Side = game.Away
	}
	if form.Seed != "" {
		request.Seed = &form.Seed
	}
	return s.Lab.Simulate(v.ctx, v.Team, request)
}

// check gives the diagnostics of code as it is typed.
func (s *site) check(v *visit) (any, error) {
	diagnostics, err := s.Drafts.Check(v.ctx, v.Team.ID, asInTextarea(v.field("code")))
	return v.Check(diagnostics), err
}
