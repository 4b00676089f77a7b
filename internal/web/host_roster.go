package web

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/respond"
	"github.com/football-code-arena/arena/internal/spreadsheet"
	"github.com/football-code-arena/arena/internal/team"
)

// MaxUpload is the limit on the body of a request that TakesUpload. It leaves room to tell a host whose roster is
// somewhat too large what to do.
const MaxUpload = 2 * spreadsheet.MaxRosterBytes

// TakesUpload reports whether a request may carry a roster. Its body is read only if it comes from a host.
func TakesUpload(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/host/roster/") }

type rosterView struct {
	// Name and Pasted are what a refused form held.
	Name, Pasted        string
	Megabytes, MaxTeams int
	Cards               []host.Entry
	Refusal             *refusal
}

func (s *site) showRoster(v *visit) error { return s.rosterPage(v, nil) }

// rosterPage shows the forms, with the refusal if there is one.
func (s *site) rosterPage(v *visit, refused error) error {
	v.formPage = "/host/roster"
	cards, err := s.Operator.WithCards(v.ctx, v.actor())
	if err != nil {
		return err
	}
	view := rosterView{
		Name: v.field("name"), Pasted: v.field("pasted"), Cards: cards,
		Megabytes: spreadsheet.MaxRosterBytes >> 20, MaxTeams: spreadsheet.MaxRosterTeams,
	}
	if fault, ok := errors.AsType[*spreadsheet.Error](refused); ok {
		refused = &problem.Error{
			Code: problem.BadRequest, Message: fault.Message, Hint: locale.M("cli.nothing_imported"),
		}
	}
	if refused == nil {
		return v.render("host-roster", view)
	}
	return v.refuse(refused, "host-roster", func(r *refusal) any {
		view.Refusal = r
		return view
	})
}

func (s *site) createTeam(v *visit) error {
	action, err := s.Operator.EnrolOnCards(v.ctx, v.actor(), []string{v.field("name")})
	if err != nil {
		return s.rosterPage(v, err)
	}
	return v.toCards(action, nil)
}

type previewView struct {
	// Rows are in the roster's order, except that those with a fault come first.
	Rows []previewRow
	// Names are those of the teams to create, and Existing the ids of those that there are, one on each line.
	Names, Existing    string
	Fresh, Old, Faulty int
	// Remarks say how the roster was read.
	Remarks []locale.Message
	Refusal *refusal
}

type previewRow struct {
	Number     int
	Name       string
	ExistingID string
	Fault      locale.Message
}

func (s *site) previewRoster(v *visit) error {
	roster, remarks, err := v.readRoster()
	if err != nil {
		return s.rosterPage(v, err)
	}
	view, err := s.preview(v, roster.Teams)
	if err != nil {
		return err
	}
	if len(roster.Columns) > 0 {
		headings := apitypes.List(roster.Columns, func(c spreadsheet.Column) string {
			return problem.Excerpt(c.Heading)
		})
		remarks = append(remarks, locale.M("roster.ignored", "columns", strings.Join(headings, ", ")))
	}
	if slices.ContainsFunc(roster.Columns, func(c spreadsheet.Column) bool { return c.Holds != 0 }) {
		remarks = append(remarks, locale.M("host.preview.new_secrets"))
	}
	if len(roster.OtherSheets) > 0 {
		remarks = append(remarks, locale.M("host.preview.other_sheets", "sheets", strings.Join(roster.OtherSheets, ", ")))
	}
	view.Remarks = remarks
	return v.render("host-preview", view)
}

// readRoster reads the form's file, or else its pasted text.
func (v *visit) readRoster() (roster spreadsheet.Roster, remarks []locale.Message, err error) {
	file, _, err := v.r.FormFile("file")
	if err != nil {
		roster, bare, err := spreadsheet.ReadPasted(v.field("pasted"))
		if bare {
			remarks = append(remarks, locale.M("host.preview.bare"))
		}
		return roster, remarks, err
	}
	defer file.Close()
	raw, err := io.ReadAll(file)
	if err != nil {
		return roster, nil, err
	}
	roster, err = spreadsheet.ReadRows(raw, "")
	if !failsWith(err, "spreadsheet.not_utf8") {
		return roster, nil, err
	}
	// Chinese Excel saves CSV as GBK. Other encodings can pass for it, so the preview asks for a look.
	if roster, err = spreadsheet.ReadRows(raw, "gbk"); failsWith(err, "spreadsheet.wrong_encoding") {
		err = &spreadsheet.Error{Message: locale.M("host.roster.unreadable")}
	}
	return roster, []locale.Message{locale.M("host.preview.gbk")}, err
}

func failsWith(err error, id string) bool {
	fault, ok := errors.AsType[*spreadsheet.Error](err)
	return ok && fault.Message.ID == id
}

func (s *site) preview(v *visit, rows []spreadsheet.Row) (previewView, error) {
	v.formPage = "/host/roster"
	faults, err := s.Operator.Vet(v.ctx, apitypes.List(rows, func(row spreadsheet.Row) string { return row.Name }))
	if err != nil {
		return previewView{}, err
	}
	var view previewView
	var names, existing []string
	var sound []previewRow
	for i, row := range rows {
		shown := previewRow{Number: row.Number, Name: problem.Excerpt(row.Name)}
		switch fault := faults[i]; {
		case row.Fault != nil:
			shown.Fault = row.Fault.Message
		case fault == nil:
			shown.Name, _ = team.CleanName(row.Name) // it has been vetted
			names = append(names, shown.Name)
		case fault.ExistingID != "":
			shown.ExistingID, existing = fault.ExistingID, append(existing, fault.ExistingID)
		case fault.SameAs >= 0:
			shown.Fault = locale.M("host.preview.repeats", "row", rows[fault.SameAs].Number)
		default:
			shown.Fault = respond.Explain(v.ctx, fault).Message
		}
		if shown.Fault.ID != "" {
			view.Rows = append(view.Rows, shown)
		} else {
			sound = append(sound, shown)
		}
	}
	view.Rows = append(view.Rows, sound...)
	view.Names, view.Existing = strings.Join(names, "\n"), strings.Join(existing, "\n")
	view.Fresh, view.Old, view.Faulty = len(names), len(existing), len(rows)-len(names)-len(existing)
	return view, nil
}

// lines returns a field that has one of a roster's teams on each line.
func (v *visit) lines(name string) ([]string, error) {
	lines := strings.FieldsFunc(v.field(name), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 || len(lines) > spreadsheet.MaxRosterTeams {
		return nil, badField(name)
	}
	return lines, nil
}

func (s *site) createRoster(v *visit) error {
	names, err := v.lines("names")
	if err != nil {
		return err
	}
	v.takeTime()
	action, err := s.Operator.EnrolOnCards(v.ctx, v.actor(), names)
	if _, inRow := errors.AsType[*team.BatchError](err); !inRow {
		return v.toCards(action, err)
	}
	rows := make([]spreadsheet.Row, len(names))
	for i, name := range names {
		rows[i] = spreadsheet.Row{Number: i + 1, Name: name}
	}
	view, err := s.preview(v, rows)
	if err != nil {
		return err
	}
	return v.refuse(problem.New(problem.Conflict, "host.roster_changed"), "host-preview", func(r *refusal) any {
		view.Refusal = r
		return view
	})
}

func (s *site) resetRoster(v *visit) error {
	ids, err := v.lines("teams")
	if err != nil {
		return err
	}
	teams := make([]team.Team, len(ids))
	for i, id := range ids {
		if teams[i], err = s.Operator.Team(v.ctx, id); err != nil {
			return err
		}
	}
	v.takeTime()
	return v.toCards(s.Operator.ResetOnCards(v.ctx, v.actor(), teams, false))
}

// takeTime lifts the server's limit on a reply, for thousands of passwords on a busy machine or a large download.
func (v *visit) takeTime() {
	_ = http.NewResponseController(v.w).SetWriteDeadline(time.Now().Add(time.Hour)) // if not, the usual limit stays
}
