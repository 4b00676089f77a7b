package server

import (
	"net/http"

	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/web"
)

// maxBody has room for the largest code with every byte escaped, as JSON or as a form.
const maxBody = 256 << 10

// guard does what every request needs before it is routed.
func guard(options caller.Options, next http.Handler) http.Handler {
	identified := caller.Identify(options, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		// A simulation's link is its only protection.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'") // pages widen it
		next.ServeHTTP(w, r)
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		limit := int64(maxBody)
		if web.TakesUpload(r) {
			limit = web.MaxUpload
		}
		http.MaxBytesHandler(identified, limit).ServeHTTP(w, r)
	})
}
