package web

import (
	"net/url"
	"strconv"
	"time"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/settings"
)

type hostSettingsView struct {
	// Settings are those in force, except that a refused form keeps what was typed.
	settings.Settings
	Flags                  settings.Flags
	Product, SignUpURL     string
	MaxNotice, MaxJoinCode int
	// Form is the one that was last sent. It has been saved, unless there is a Refusal.
	Form    string
	Refusal *refusal
}

// formOutcome is what one of the page's forms says of itself.
type formOutcome struct {
	Saved   bool
	Refusal *refusal
}

// Outcome is zero for every form but the one that was last sent.
func (h hostSettingsView) Outcome(form string) formOutcome {
	if form != h.Form {
		return formOutcome{}
	}
	return formOutcome{Saved: h.Refusal == nil, Refusal: h.Refusal}
}

func (s *site) hostSettings(v *visit) hostSettingsView {
	return hostSettingsView{
		Settings: v.Settings, Flags: s.Operator.Flags(), Product: productName, Form: v.query("done"),
		SignUpURL: s.teamAddresses(v)[0] + "/signup?" + url.Values{"code": {v.Settings.JoinCode}}.Encode(),
		MaxNotice: host.MaxNotice, MaxJoinCode: host.MaxJoinCode,
	}
}

func (s *site) showHostSettings(v *visit) error { return v.render("host-settings", s.hostSettings(v)) }

// configure changes only the settings of the form that was sent, so an old tab undoes nothing else.
func (s *site) configure(v *visit) error {
	v.formPage = "/host/settings"
	form, view := v.field("form"), s.hostSettings(v)
	var edit host.Edit
	var err error
	switch form {
	case "name":
		view.Name = v.field("name")
		edit.Name = &view.Name
	case "notice":
		view.Notice = v.field("notice")
		edit.Notice = &view.Notice
	case "signup":
		view.SignUp, view.JoinCode = settings.SignUp(v.field("signup")), v.field("code")
		edit.SignUp, edit.JoinCode = &view.SignUp, &view.JoinCode
	case "rivals":
		edit.TeamSimulations = new(v.field("rivals") == "on")
	case "freeze":
		edit.FreezeAt, err = v.postedFreeze()
	default:
		return badField("form")
	}
	if err == nil {
		err = s.Operator.Configure(v.ctx, v.actor(), edit)
	}
	if err != nil {
		return v.refuse(err, "host-settings", func(r *refusal) any {
			view.Form, view.Refusal = form, r
			return view
		})
	}
	return v.redirect("/host/settings?done=" + form + "#" + form + "-form")
}

// postedFreeze reads "lift", "at" in RFC 3339, or "minutes" from now.
func (v *visit) postedFreeze() (*time.Time, error) {
	var at time.Time
	var err error
	switch {
	case v.field("lift") != "":
	case v.field("at") != "":
		at, err = time.Parse(time.RFC3339, v.field("at"))
	default:
		var minutes int64
		minutes, err = strconv.ParseInt(v.field("minutes"), 10, 24) // within what a Duration holds
		at = time.Now().Add(time.Duration(minutes) * time.Minute)
	}
	if err != nil {
		return nil, problem.New(problem.BadRequest, "host.bad_freeze")
	}
	return &at, nil
}
