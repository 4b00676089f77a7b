package web

import (
	"crypto/rand"
	"net/url"

	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/team"
)

func (s *site) accountRoutes(mux *router) {
	mux.Handle("GET /signup", s.page(func(v *visit) error {
		return v.render("signup", v.signUpForm("", v.query("code"), nil))
	}))
	mux.Handle("POST /signup", s.page(s.signUp))
	mux.Handle("GET /login", s.page(s.showLogin))
	mux.Handle("POST /login", s.page(s.logIn))
	mux.Handle("POST /logout", s.page(s.logOut))
	mux.Handle("GET /team/settings", s.ownerPage(showSettings))
	mux.Handle("POST /team/password", s.ownerPage(s.changePassword))
	mux.Handle("GET /team/key", s.ownerPage(s.showKey))
	mux.Handle("POST /team/key/reset", s.ownerPage(s.resetKey))
}

type signUpView struct {
	Closed, NeedsCode  bool
	Name, Code, Ticket string
	MinPassword        int
	Refusal            *refusal
}

func (v *visit) signUpForm(name, code string, r *refusal) signUpView {
	return signUpView{
		Closed: v.Settings.SignUp == settings.SignUpClosed, NeedsCode: v.Settings.SignUp == settings.SignUpByCode,
		Name: name, Code: code, Ticket: rand.Text(), MinPassword: secret.MinPassword, Refusal: r,
	}
}

func (s *site) signUp(v *visit) error {
	v.formPage = "/signup"
	created, err := s.Accounts.SignUpOnce(v.ctx, v.ticket(), v.field("name"),
		v.field("password"), v.field("code"), v.Address)
	if err != nil {
		return v.refuse(err, "signup", func(r *refusal) any {
			return v.signUpForm(v.field("name"), v.field("code"), r)
		})
	}
	token, err := s.Accounts.StartLogin(v.ctx, created.ID)
	if err != nil {
		return err
	}
	v.setCookie(caller.LoginCookie, token, team.LoginLifetime)
	v.Team = team.Team{ID: created.ID, Name: created.Name}
	return v.handOver(created.Key, true)
}

type loginView struct {
	Name, Next string
	Refusal    *refusal
}

// showLogin fills in the name of the team whose card has been scanned.
func (s *site) showLogin(v *visit) error {
	scanned, err := s.Teams.Public(v.ctx, v.query("for"))
	if err != nil && !problem.Has(err, problem.NotFound) {
		return err
	}
	return v.render("login", loginView{Name: scanned.Name, Next: localPath(v.query("next"), "")})
}

func (s *site) logIn(v *visit) error {
	next := localPath(v.field("next"), "/team")
	v.formPage = "/login?" + url.Values{"next": {next}}.Encode()
	token, err := s.Accounts.LogIn(v.ctx, v.field("name"), v.field("password"), v.Address)
	if err != nil {
		return v.refuse(err, "login", func(r *refusal) any {
			return loginView{Name: v.field("name"), Next: next, Refusal: r}
		})
	}
	v.setCookie(caller.LoginCookie, token, team.LoginLifetime)
	return v.redirect(next)
}

func (s *site) logOut(v *visit) error {
	if err := s.admitOwner(v); err != nil && v.Team.ID != "" {
		return err
	}
	if err := s.Accounts.LogOut(v.ctx, caller.LoginToken(v.r)); err != nil {
		return err
	}
	v.setCookie(caller.LoginCookie, "", 0)
	v.setCookie(keyCookie, "", 0)
	return v.redirect("/")
}

type settingsView struct {
	Team            team.Team
	Ticket          string
	MinPassword     int
	PasswordChanged bool
	Refusal         *refusal
}

func (v *visit) settings(r *refusal) any {
	return settingsView{
		Team: v.Team, Ticket: rand.Text(), MinPassword: secret.MinPassword,
		PasswordChanged: v.query("done") == "password", Refusal: r,
	}
}

func showSettings(v *visit) error { return v.render("settings", v.settings(nil)) }

func (s *site) changePassword(v *visit) error {
	v.formPage = "/team/settings"
	token, err := s.Accounts.ChangePassword(v.ctx, v.Team.ID, v.field("current"), v.field("password"), v.Address)
	if err != nil {
		return v.refuse(err, "settings", v.settings)
	}
	v.setCookie(caller.LoginCookie, token, team.LoginLifetime)
	return v.redirect("/team/settings?done=password")
}
