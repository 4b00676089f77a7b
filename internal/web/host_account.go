package web

import (
	"net/url"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
)

// InvitationPath is the page at which an invitation's holder becomes the first host.
func InvitationPath(token string) string { return "/host/setup?token=" + token }

type hostSetupView struct {
	Token, Name string
	MinPassword int
	Refusal     *refusal
}

func (s *site) showHostSetup(v *visit) error {
	if v.Host.ID != "" {
		return v.redirect("/host")
	}
	if err := s.Hosts.CheckInvitation(v.ctx, v.query("token")); err != nil {
		return v.refuseHostLogin(err, "")
	}
	return v.render("host-setup", hostSetupView{Token: v.query("token"), MinPassword: secret.MinPassword})
}

func (s *site) setUpHost(v *visit) error {
	token, name := v.field("token"), v.field("name")
	v.formPage = InvitationPath(url.QueryEscape(token))
	login, err := s.Hosts.Accept(v.ctx, token, name, v.field("password"), v.Address)
	if problem.Has(err, problem.Forbidden) {
		return v.refuseHostLogin(err, "")
	} else if err != nil {
		return v.refuse(err, "host-setup", func(r *refusal) any {
			return hostSetupView{token, name, secret.MinPassword, r}
		})
	}
	v.setCookie(hostCookie, login, host.LoginLifetime)
	return v.redirect("/host")
}

type hostLoginView struct {
	Name, Next string
	NoHost     bool
	Refusal    *refusal
}

func (v *visit) refuseHostLogin(err error, next string) error {
	return v.refuse(err, "host-login", func(r *refusal) any {
		return hostLoginView{Name: v.field("name"), Next: next, Refusal: r}
	})
}

func (s *site) showHostLogin(v *visit) error {
	hosts, err := s.Hosts.List(v.ctx)
	if err != nil {
		return err
	}
	return v.render("host-login", hostLoginView{Next: localPath(v.query("next"), ""), NoHost: len(hosts) == 0})
}

func (s *site) logInHost(v *visit) error {
	next := localPath(v.field("next"), "/host")
	v.formPage = "/host/login?" + url.Values{"next": {next}}.Encode()
	login, err := s.Hosts.LogIn(v.ctx, v.field("name"), v.field("password"), v.Address)
	if err != nil {
		return v.refuseHostLogin(err, next)
	}
	v.setCookie(hostCookie, login, host.LoginLifetime)
	return v.redirect(next)
}

func (s *site) logOutHost(v *visit) error {
	if err := s.Hosts.LogOut(v.ctx, v.hostLogin()); err != nil {
		return err
	}
	v.setCookie(hostCookie, "", 0)
	return v.redirect("/")
}

type hostAccountView struct {
	Name            string
	MinPassword     int
	PasswordChanged bool
	Refusal         *refusal
}

func (v *visit) hostAccount(r *refusal) any {
	return hostAccountView{v.Host.Name, secret.MinPassword, v.query("done") == "password", r}
}

func showHostAccount(v *visit) error { return v.render("host-account", v.hostAccount(nil)) }

func (s *site) changeHostPassword(v *visit) error {
	v.formPage = "/host/account"
	login, err := s.Hosts.ChangePassword(v.ctx, v.actor(), v.field("current"), v.field("password"), v.Address)
	if err != nil {
		return v.refuse(err, "host-account", v.hostAccount)
	}
	v.setCookie(hostCookie, login, host.LoginLifetime)
	return v.redirect("/host/account?done=password")
}
