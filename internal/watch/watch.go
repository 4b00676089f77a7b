// Package watch shows one local match in the replay viewer, on a web server of its own.
package watch

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"net/url"
	"strconv"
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

// Shown is what the viewer fetches, each as JSON.
type Shown struct {
	// Match is a Match, and Frames is {frames: [...]} for every tick.
	Match, Frames any
	// Traces has a {side, ticks: [...]} under "home", "away", both or neither.
	Traces map[string]any
	// Position gives a side's view after a tick.
	Position func(tick int, side string) (any, error)
}

// Serve serves a match at addr, or on a free port of 127.0.0.1 if that is "", until ctx ends, and then returns nil.
// It calls ready with the page's address once it is listening.
func Serve(ctx context.Context, addr string, lang locale.Lang, shown Shown, ready func(url string)) error {
	routes, err := newRoutes(lang, shown)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", cmp.Or(addr, "127.0.0.1:0"))
	if err != nil {
		return fmt.Errorf("open a port for the viewer: %w (choose another with --addr)", err)
	}
	name, _, _ := net.SplitHostPort(addr)
	server := &http.Server{Handler: guard(name, routes), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	ready(pageURL(listener.Addr().(*net.TCPAddr)))
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve the viewer: %w", err)
	}
	return nil
}

// pageURL is where a browser on this machine finds a listener.
func pageURL(at *net.TCPAddr) string {
	if at.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d/", at.Port)
	}
	return "http://" + at.String() + "/"
}

func newRoutes(lang locale.Lang, shown Shown) (http.Handler, error) {
	bundle, err := assets.Build()
	if err != nil {
		return nil, err
	}
	routes := http.NewServeMux()
	routes.Handle("GET "+assets.Prefix, bundle)
	routes.HandleFunc("GET /position", shown.servePosition)

	documents := map[string]any{"/match": shown.Match, "/frames": shown.Frames}
	for side, trace := range shown.Traces {
		documents["/trace/"+side] = trace
	}
	data := pageData{Lang: lang, Assets: bundle, Traces: shown.Traces}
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

func (s Shown) servePosition(w http.ResponseWriter, r *http.Request) {
	tick, badTick := strconv.Atoi(r.FormValue("tick"))
	view, err := s.Position(tick, r.FormValue("side"))
	if err = cmp.Or(badTick, err); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	encoded, _ := json.Marshal(view) // plain data
	fixed("application/json", string(encoded))(w, r)
}

func fixed(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-store") // the next match may get the same port
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
	}
}

// guard answers to an IP address, to localhost and to the name that the viewer was told to listen on. It refuses any
// other, so that a web site cannot read the bots' logs by pointing its own name here.
func guard(name string, next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if net.ParseIP(host) == nil && host != "localhost" && !strings.EqualFold(host, cmp.Or(name, "localhost")) {
			http.Error(w, "this viewer answers only to an IP address, to localhost, or to the name given in --addr",
				http.StatusMisdirectedRequest)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	}
}
