package server

import (
	"net/http"

	"github.com/klauspost/compress/gzhttp"

	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/api"
	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/mcp"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/web"
)

// useCases are what the routes call.
type useCases struct {
	db       *store.DB
	accounts *team.Accounts
	drafts   *team.Drafts
	lab      *lab.Lab
	agent    *agent.Service
	site     web.Config
}

func newUseCases(config Config, p parts) useCases {
	u := useCases{db: p.db, accounts: team.NewAccounts(p.db, config.SignUp, config.JoinCode), drafts: team.NewDrafts(p.db, p.gate)}
	u.lab = lab.New(p.db, p.gate, u.drafts, config.TeamSimulations)
	u.agent = agent.New(p.db, u.accounts, u.drafts, u.lab)
	u.site = web.Config{DB: p.db, Accounts: u.accounts, Drafts: u.drafts, Lab: u.lab, Agent: u.agent, Pool: p.pool, PublicURL: config.PublicURL}
	return u
}

// compressAbove spares the usual reply of a few kilobytes, and catches frames and events.
const compressAbove = 8 << 10

func (u useCases) routes() (http.Handler, error) {
	mux := http.NewServeMux()
	mux.Handle("GET /healthz", &health{db: u.db})
	guide.Mount(mux)

	jsonRoutes, err := api.New(u.agent)
	if err != nil {
		return nil, err
	}
	compressed, err := gzhttp.NewWrapper(gzhttp.MinSize(compressAbove))
	if err != nil {
		return nil, err
	}
	for _, pattern := range []string{"/api", "/api/", "/openapi.json"} {
		mux.Handle(pattern, compressed(jsonRoutes))
	}

	tools, err := mcp.New(u.agent)
	if err != nil {
		return nil, err
	}
	mux.Handle("/mcp", tools)

	site, err := web.New(u.site)
	if err != nil {
		return nil, err
	}
	mux.Handle("/", site)

	return mux, nil
}
