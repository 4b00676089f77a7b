// Package edge is what the site, the API and the MCP tools share at the edge of the server: who is asking, in which
// language, and how an error becomes an answer.
package edge

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/wire"
)

// The site's cookies.
const (
	LoginCookie    = "arena_login"
	LanguageCookie = "lang"
)

// Caller is what is known of a request before any key or login is checked.
type Caller struct {
	wire.Reader
	// Address is the client's IPv4 address or IPv6 network, for throttles.
	Address string
	log     *slog.Logger
}

// Options say how the server is reached.
type Options struct {
	// PublicURL is used in links. Without it they follow each request's Host.
	PublicURL string
	// BehindProxy trusts the X-Forwarded-For and X-Forwarded-Proto that the nearest proxy sets.
	BehindProxy bool
	Log         *slog.Logger
}

type callerKey struct{}

// Identify works out each request's Caller.
func Identify(options Options, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller := Caller{Reader: wire.Reader{Lang: language(r), BaseURL: options.baseURL(r)}, Address: options.address(r), log: options.Log}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
	})
}

// CallerOf returns the Caller of a request that has passed through Identify.
func CallerOf(ctx context.Context) Caller { return ctx.Value(callerKey{}).(Caller) }

// language goes by ?lang=, then the site's switch, then the browser.
func language(r *http.Request) locale.Lang {
	if asked := r.URL.Query().Get("lang"); asked != "" {
		return locale.Match(asked)
	}
	if cookie, err := r.Cookie(LanguageCookie); err == nil {
		return locale.Match(cookie.Value)
	}
	return locale.Match(r.Header.Get("Accept-Language"))
}

func (o Options) baseURL(r *http.Request) string {
	switch {
	case o.PublicURL != "":
		return o.PublicURL
	case o.BehindProxy && r.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + r.Host
	default:
		return "http://" + r.Host
	}
}

func (o Options) address(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // the server wrote it
	address := peer.Addr()
	if o.BehindProxy {
		// Only the last entry is the proxy's own; the client can write the others.
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		if forwarded, err := netip.ParseAddr(strings.TrimSpace(hops[len(hops)-1])); err == nil {
			address = forwarded
		}
	}
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// BearerKey returns the key of an Authorization header, or "".
func BearerKey(header http.Header) string {
	scheme, key, _ := strings.Cut(header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(key)
}

// LoginToken returns the token of the owner's login cookie, or "".
func LoginToken(r *http.Request) string {
	cookie, err := r.Cookie(LoginCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// Explain turns any error into one that the caller may read. What is the server's fault is logged here, once.
func Explain(ctx context.Context, err error) *problem.Error {
	if known, ok := errors.AsType[*problem.Error](err); ok {
		return known
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return problem.New(problem.BodyTooLarge, "problem.body_too_large", "limit", tooLarge.Limit)
	}
	if ctx.Err() != nil {
		return problem.New(problem.BadRequest, "problem.hung_up")
	}
	CallerOf(ctx).log.Error("request failed", "error", err)
	if outage := store.Outage(err); outage != nil {
		return outage
	}
	return problem.New(problem.Internal, "problem.internal")
}

// WriteJSON answers with a value. The caller must not cache it, since it may depend on a key or a language.
func WriteJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // agents read code and hints from it; the server's nosniff keeps it from being a page
	_ = encoder.Encode(value)    // the client has gone
}

// WriteError answers with an error as JSON.
func WriteError(w http.ResponseWriter, r *http.Request, err error) {
	explained := Explain(r.Context(), err)
	SetRetryAfter(w, explained)
	if explained.Code == problem.Unauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	WriteJSON(w, explained.Code.Status(), CallerOf(r.Context()).Failure(explained))
}

// SetRetryAfter adds the header, if the problem passes with time.
func SetRetryAfter(w http.ResponseWriter, e *problem.Error) {
	if e.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(e.RetryAfter.Seconds()))))
	}
}
