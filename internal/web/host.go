package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
)

const hostCookie = "arena_host"

// hostRoutes adds the host's pages. Their templates are called host-NAME, and the layout gives them their navigation
// and styles. Each form holds {{template "ticket-field"}}, and its handler passes v.actor() to the Operator.
func (s *site) hostRoutes(mux *router) {
	mux.Handle("GET /host/setup", s.page(s.showHostSetup))
	mux.Handle("POST /host/setup", s.page(s.setUpHost))
	mux.Handle("GET /host/login", s.page(s.showHostLogin))
	mux.Handle("POST /host/login", s.page(s.logInHost))

	mux.Handle("GET /host", s.hostPage(s.showClass))
	mux.Handle("GET /host/class.csv", s.hostPage(s.sendClass))
	mux.Handle("GET /host/{$}", s.hostPage(func(v *visit) error { return v.redirect("/host") }))
	mux.Handle("POST /host/logout", s.hostPage(s.logOutHost))
	mux.Handle("GET /host/account", s.hostPage(showHostAccount))
	mux.Handle("POST /host/password", s.hostPage(s.changeHostPassword))
	mux.Handle("GET /host/log", s.hostPage(s.showHostLog))

	mux.Handle("GET /host/teams/{id}", s.hostTeamPage(s.showMember))
	mux.Handle("POST /host/teams/{id}/reset", s.hostTeamPage(s.resetMember))
	mux.Handle("POST /host/teams/{id}/rename", s.hostTeamPage(s.renameMember))
	mux.Handle("POST /host/teams/{id}/disable", s.hostTeamPage(s.disableMember))
	mux.Handle("POST /host/teams/{id}/enable", s.hostTeamPage(s.enableMember))
	mux.Handle("POST /host/teams/{id}/code", s.hostTeamPage(s.openCode))
	mux.Handle("GET /host/code/{action}", s.hostPage(s.showCode))

	mux.Handle("GET /host/roster", s.hostPage(s.showRoster))
	mux.Handle("POST /host/roster/team", s.hostPage(s.createTeam))
	mux.Handle("POST /host/roster/preview", s.hostPage(s.previewRoster))
	mux.Handle("POST /host/roster/create", s.hostPage(s.createRoster))
	mux.Handle("POST /host/roster/reset", s.hostPage(s.resetRoster))
	mux.Handle("GET /host/cards/{action}", s.hostPage(s.showCards))
	mux.Handle("GET /host/cards/{action}/teams.csv", s.hostPage(s.sendCards))

	mux.Handle("GET /host/settings", s.hostPage(s.showHostSettings))
	mux.Handle("POST /host/settings", s.hostPage(s.configure))
	mux.Handle("GET /host/health", s.hostPage(s.showHealth))
	mux.Handle("POST /host/backup", s.hostPage(s.sendBackup))
}

// hostPage serves only a host who is logged in, and sends anyone else to do that first.
func (s *site) hostPage(handle handler) http.Handler {
	return s.serve(handle, func(v *visit, err error) {
		switch {
		case v.Host.ID != "" || !problem.Has(err, problem.Unauthorized):
			v.showError(err)
		case v.r.Method == http.MethodPost: // a redirect would look like success to a script
			v.showError(v.refuse(err, "host-login", func(r *refusal) any {
				return hostLoginView{Next: v.back(), Refusal: r}
			}))
		default:
			_ = v.redirect("/host/login?" + url.Values{"next": {v.back()}}.Encode())
		}
	}, admitHost)
}

func admitHost(v *visit) error {
	if v.Host.ID == "" {
		return problem.New(problem.Unauthorized, "host.not_logged_in")
	}
	return nil
}

// hostLogin returns the token of the host's login cookie, or "".
func (v *visit) hostLogin() string {
	cookie, err := v.r.Cookie(hostCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// actor is the host, for the log. Its ticket covers the whole form, so a form that is sent again as it was does
// nothing, while one that has been changed, as after Back, is a new action. A form with no ticket is always new.
func (v *visit) actor() host.Actor {
	by := host.Actor{Name: v.Host.Name, Login: v.hostLogin()}
	if v.ticket() != "" {
		mac := hmac.New(sha256.New, []byte(by.Login))
		mac.Write([]byte(v.r.URL.Path + "?" + v.r.PostForm.Encode()))
		by.Ticket = hex.EncodeToString(mac.Sum(nil)[:16])
	}
	return by
}

const logPageSize = 100

type hostLogView struct {
	Entries []host.Entry
	Pages   []tab
}

func (s *site) showHostLog(v *visit) error {
	total, err := s.Operator.Count(v.ctx, "")
	if err != nil {
		return err
	}
	page, err := v.listPage(total, logPageSize)
	if err != nil {
		return err
	}
	entries, err := s.Operator.Entries(v.ctx, "", page.From, logPageSize)
	if err != nil {
		return err
	}
	return v.render("host-log", hostLogView{Entries: entries, Pages: page.Tabs})
}
