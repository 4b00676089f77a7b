package server

import (
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/respond"
)

// maxBody has room for the largest code with every byte escaped, as JSON or as a form.
const maxBody = 256 << 10

// guard does what every request needs before it is routed.
func guard(options caller.Options, next http.Handler) http.Handler {
	return http.MaxBytesHandler(caller.Identify(options, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")                                        // a simulation's link is its only protection
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'") // pages widen it

		// PostgreSQL fails on a NUL or a stray byte where SQLite finds no row, so neither is asked.
		if text := fmt.Sprint(r.URL.Path, r.URL.Query()); !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			respond.Error(w, r, problem.New(problem.BadRequest, "problem.bad_url"))
			return
		}
		next.ServeHTTP(w, r)
	})), maxBody)
}
