package server

import (
	"net/http"

	"github.com/klauspost/compress/gzhttp"

	"github.com/football-code-arena/arena/internal/api"
	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/mcp"
	"github.com/football-code-arena/arena/internal/web"
)

// compressAbove spares the usual reply of a few kilobytes, and catches frames and events.
const compressAbove = 8 << 10

func (s services) routes(publicURL string) (http.Handler, error) {
	mux, agents := http.NewServeMux(), s.newAgent()
	mux.Handle("GET /healthz", &health{db: s.DB})
	guide.Mount(mux)

	jsonRoutes, err := api.New(agents, s.Public)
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

	tools, err := mcp.New(agents, s.Public, publicURL)
	if err != nil {
		return nil, err
	}
	mux.Handle("/mcp", tools)
	for _, pattern := range mcp.OAuthPaths {
		mux.HandleFunc(pattern, mcp.NoOAuth)
	}

	site, err := web.New(s.site(agents, publicURL))
	if err != nil {
		return nil, err
	}
	mux.Handle("/", site)

	return mux, nil
}
