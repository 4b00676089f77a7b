// Package watch shows one local match in the replay viewer, on a web server of its own.
package watch

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/assets"
	"github.com/football-code-arena/arena/internal/locale"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

type pageData struct {
	Lang   locale.Lang
	Assets *assets.Bundle
	Traces map[string]any
	Home   struct{ Name string }
	Away   struct{ Name string }
}

// Serve serves a match on a free port of 127.0.0.1 until ctx ends, and then returns nil. It calls ready with the
// page's address once it is listening.
//
// The values are sent as JSON: match is a Match, frames is {frames: [...]} for every tick, and traces has a
// {side, ticks: [...]} under "home", "away", both or neither.
func Serve(ctx context.Context, lang locale.Lang, match, frames any, traces map[string]any, ready func(url string)) error {
	routes, err := newRoutes(lang, match, frames, traces)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("open a port for the viewer: %w", err)
	}
	server := &http.Server{Handler: guard(routes), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	ready("http://" + listener.Addr().String() + "/")
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve the viewer: %w", err)
	}
	return nil
}

func newRoutes(lang locale.Lang, match, frames any, traces map[string]any) (http.Handler, error) {
	bundle, err := assets.Build()
	if err != nil {
		return nil, err
	}
	routes := http.NewServeMux()
	routes.Handle("GET "+assets.Prefix, bundle)

	documents := map[string]any{"/match": match, "/frames": frames}
	for side, trace := range traces {
		documents["/trace/"+side] = trace
	}
	data := pageData{Lang: lang, Assets: bundle, Traces: traces}
	for path, document := range documents {
		encoded, err := json.Marshal(document)
		if err == nil && path == "/match" {
			err = json.Unmarshal(encoded, &struct{ Home, Away any }{&data.Home, &data.Away})
		}
		if err != nil {
			return nil, fmt.Errorf("prepare %s: %w", path, err)
		}
		routes.Handle("GET "+path, fixed("application/json", string(encoded)))
	}

	var html strings.Builder
	if err := page.Execute(&html, data); err != nil {
		return nil, fmt.Errorf("render the page: %w", err)
	}
	routes.Handle("GET /{$}", fixed("text/html; charset=utf-8", html.String()))
	return routes, nil
}

func fixed(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-store") // the next match may get the same port
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
	}
}

// guard refuses any other host name, so that a web site cannot read the bots' logs by pointing its own name here.
func guard(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if host, _, _ := net.SplitHostPort(r.Host); host != "127.0.0.1" && host != "localhost" {
			http.Error(w, "this viewer answers only as 127.0.0.1 or localhost", http.StatusMisdirectedRequest)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	}
}
