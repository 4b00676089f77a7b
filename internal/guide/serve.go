package guide

import (
	"io"
	"net/http"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/physics"
	"github.com/football-code-arena/arena/internal/respond"
)

// Mount serves /guide.md, /llms.txt, /starter.js, /physics.js and /arena.d.ts.
// Requests must have passed through caller.Identify.
func Mount(mux *http.ServeMux) {
	mux.Handle("GET /guide.md", serve("text/markdown", Markdown))
	mux.Handle("GET /llms.txt", serve("text/plain", LLMs))
	mux.Handle("GET /starter.js", serve("text/plain", func(_ locale.Lang, _ string, in *game.League) string {
		return bots.Starter(in)
	}))
	mux.Handle("GET /physics.js", serve("text/plain", func(locale.Lang, string, *game.League) string {
		return physics.Source
	}))
	mux.Handle("GET /arena.d.ts", serve("text/plain", func(locale.Lang, string, *game.League) string { return Types }))
}

func serve(mediaType string, write func(lang locale.Lang, baseURL string, in *game.League) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		in, err := league.Choose(r.URL.Query().Get("league"))
		if err != nil {
			respond.Error(w, r, err)
			return
		}
		c := caller.Of(r.Context())
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		w.Header().Set("Cache-Control", "no-cache")            // it follows the language, the host and the release
		_, _ = io.WriteString(w, write(c.Lang, c.BaseURL, in)) // the client has gone
	}
}
