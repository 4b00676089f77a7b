// Package web is the site: the pages that anyone may see, the owner's, which alone can publish, and the host's.
//
// A page is a route, a handler that fills one typed view struct, and templates/pages/NAME.html, which defines "title"
// and "content", and may define "head" and "description". Each gets the view as its dot, and can use the templates
// in templates/parts/ and the functions in render.go.
//
// Every action is a plain form that answers 303, or a page with the true status of its refusal. Scripts only enhance.
// An owner's form holds {{template "team-field" ID}}, so that it acts on the team that it shows or not at all.
package web

import (
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/assets"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/public"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/showcase"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

// Config is what the site is built on.
type Config struct {
	Accounts    *team.Accounts
	Teams       *team.Directory
	Drafts      *team.Drafts
	Publisher   *team.Publisher
	Lab         *lab.Lab
	Agent       *agent.Service
	Public      *public.Service
	Archive     *archive.Archive
	Ladder      *ladder.Ladder
	Tournaments *tournament.Results
	Showcase    *showcase.Showcase
	Hosts       *host.Accounts
	Operator    *host.Operator
	Machine     *host.Machine
	Settings    *settings.Source
	// Listening is the server's own address.
	Listening *net.TCPAddr
	// PublicURL, if set, may post forms even when a proxy changes the Host header.
	PublicURL string
	// Unsealed is Public with the sealed rounds, for the host's projector alone.
	Unsealed *public.Service
	// Workers is how many matches this server can play at once, for estimates.
	Workers int
}

type site struct {
	Config
	templates templates
	routes    *http.ServeMux
}

// New returns the site, to be mounted at "/" behind caller.Identify.
func New(config Config) (http.Handler, error) {
	bundle, err := assets.Build()
	if err != nil {
		return nil, err
	}
	s := &site{Config: config}
	if s.templates, err = parseTemplates(bundle); err != nil {
		return nil, err
	}

	mux := s.router()
	mux.Handle("GET "+assets.Prefix, bundle)

	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(s.page(func(*visit) error { return problem.New(problem.Forbidden, "site.cross_origin") }))
	if config.PublicURL != "" {
		if err := protection.AddTrustedOrigin(config.PublicURL); err != nil {
			return nil, err
		}
	}
	return protection.Handler(mux), nil
}

// router is a mux that remembers its patterns, so that a test can try every one.
type router struct {
	*http.ServeMux
	patterns []string
}

func (r *router) Handle(pattern string, handler http.Handler) {
	r.patterns = append(r.patterns, pattern)
	r.ServeMux.Handle(pattern, handler)
}

func (s *site) router() *router {
	s.routes = http.NewServeMux()
	mux := &router{ServeMux: s.routes}
	mux.Handle("/", s.page(noRoute(s.routes)))
	mux.Handle("POST /preferences", s.page(setPreferences))
	mux.Handle("GET /guide", s.page(showGuide))
	mux.Handle("GET /announcements", s.page(showAnnouncements))
	s.matchRoutes(mux)
	s.accountRoutes(mux)
	s.ownerRoutes(mux)
	s.publicRoutes(mux)
	s.hostRoutes(mux)
	s.hostTournamentRoutes(mux)
	return mux
}

// noRoute tells a wrong method from a wrong address, which a mux no longer does once it has a route for "/".
func noRoute(mux *http.ServeMux) handler {
	return func(v *visit) error {
		var methods []string
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			if hasRoute(mux, method, v.r.URL) {
				methods = append(methods, method)
			}
		}
		if len(methods) == 0 {
			return problem.New(problem.NotFound, "site.no_page")
		}
		allowed := strings.Join(methods, ", ")
		v.w.Header().Set("Allow", allowed)
		return problem.New(problem.MethodNotAllowed, "site.wrong_method",
			"allowed", allowed, "method", problem.Excerpt(v.r.Method))
	}
}

func hasRoute(mux *http.ServeMux, method string, address *url.URL) bool {
	_, pattern := mux.Handler(&http.Request{Method: method, URL: address})
	return pattern != "/"
}
