package guide

import (
	"io"
	"net/http"

	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/locale"
)

// Mount serves /guide.md, /llms.txt and /arena.d.ts. Requests must have passed through caller.Identify.
func Mount(mux *http.ServeMux) {
	mux.Handle("GET /guide.md", serve("text/markdown", Markdown))
	mux.Handle("GET /llms.txt", serve("text/plain", LLMs))
	mux.Handle("GET /arena.d.ts", serve("text/plain", func(locale.Lang, string) string { return Types }))
}

func serve(mediaType string, write func(lang locale.Lang, baseURL string) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := caller.Of(r.Context())
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		w.Header().Set("Cache-Control", "no-cache")        // it follows the language, the host and the release
		_, _ = io.WriteString(w, write(c.Lang, c.BaseURL)) // the client has gone
	}
}
