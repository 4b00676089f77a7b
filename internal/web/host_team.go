package web

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/team"
)

// hostTeamPage is a hostPage about the team in its address.
func (s *site) hostTeamPage(handle func(*visit, team.Team) error) http.Handler {
	return s.hostPage(func(v *visit) error {
		t, err := s.Operator.Team(v.ctx, v.r.PathValue("id"))
		if err != nil {
			return err
		}
		v.formPage = "/host/teams/" + t.ID
		return handle(v, t)
	})
}

const memberLogSize = 20

type memberView struct {
	classRow
	Disabled bool
	// Card is the id of the action with the team's card, if this login can show it.
	Card string
	Log  []host.Entry
	// Done is what the last form did, and NewName what the form to rename holds.
	Done, NewName string
	Refusal       *refusal
}

func (s *site) member(v *visit, t team.Team) (memberView, error) {
	m, err := s.Operator.Member(v.ctx, t)
	if err != nil {
		return memberView{}, err
	}
	view := memberView{classRow: v.classRow(m), Disabled: t.Disabled, Done: v.query("done"), NewName: t.Name}
	if view.Card, err = s.Operator.CardOf(v.ctx, v.actor(), t.ID); err != nil {
		return memberView{}, err
	}
	view.Log, err = s.Operator.Entries(v.ctx, t.ID, 0, memberLogSize)
	return view, err
}

func (s *site) showMember(v *visit, t team.Team) error {
	view, err := s.member(v, t)
	if err != nil {
		return err
	}
	return v.render("host-team", view)
}

func (s *site) resetMember(v *visit, t team.Team) error {
	return v.toCards(s.Operator.ResetOnCards(v.ctx, v.actor(), []team.Team{t}, v.field("key") != "new"))
}

func (s *site) renameMember(v *visit, t team.Team) error {
	refused := s.Operator.Rename(v.ctx, v.actor(), t, v.field("name"))
	if refused == nil {
		return v.redirect(v.formPage + "?done=renamed")
	}
	view, err := s.member(v, t)
	if err != nil {
		return err
	}
	return v.refuse(refused, "host-team", func(r *refusal) any {
		view.NewName, view.Refusal = v.field("name"), r
		return view
	})
}

func (s *site) disableMember(v *visit, t team.Team) error {
	if _, err := s.Operator.Disable(v.ctx, v.actor(), t); err != nil {
		return err
	}
	return v.redirect(v.formPage)
}

func (s *site) enableMember(v *visit, t team.Team) error {
	if err := s.Operator.Enable(v.ctx, v.actor(), t); err != nil {
		return err
	}
	return v.redirect(v.formPage)
}

func (s *site) openCode(v *visit, t team.Team) error {
	version, err := strconv.Atoi(cmp.Or(v.field("version"), "0"))
	if err != nil {
		return badField("version")
	}
	action, err := s.Operator.OpenCode(v.ctx, v.actor(), t, version)
	if err != nil {
		return err
	}
	return v.redirect("/host/code/" + action)
}

type codeView struct {
	host.Reading
	Lines    []string
	Findings []apitypes.Diagnostic
}

func (s *site) showCode(v *visit) error {
	reading, err := s.Operator.Code(v.ctx, v.actor(), v.r.PathValue("action"))
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSuffix(reviewable(reading.Code), "\n"), "\n")
	return v.render("host-code", codeView{reading, lines, v.Diagnostics(reading.Diagnostics)})
}
