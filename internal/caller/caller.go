// Package caller works out who a request is from, and in which language, for the site, the API and the MCP tools.
package caller

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/team"
)

// The site's cookies.
const (
	LoginCookie    = "arena_login"
	LanguageCookie = "lang"
)

// Via is how a caller reaches the server, so that advice can be given in its own terms.
type Via uint8

// The ways in.
const (
	HTTP Via = iota
	Shell
	MCP
)

// Caller is who a request is from.
type Caller struct {
	apitypes.Reader
	// Address is the client's IPv4 address or IPv6 network, for throttles.
	Address string
	// Team is the zero Team until a key or a login has been accepted.
	Team team.Team
	Via  Via
	Log  *slog.Logger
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
		caller := Caller{
			Reader:  apitypes.Reader{Lang: language(r), BaseURL: options.baseURL(r)},
			Address: options.address(r), Log: options.Log,
		}
		if r.UserAgent() == apitypes.ShellAgent {
			caller.Via = Shell
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
	})
}

// Of returns the Caller of a request that has passed through Identify.
func Of(ctx context.Context) Caller { return ctx.Value(callerKey{}).(Caller) }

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
