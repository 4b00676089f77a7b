// Package mcp offers an agent's use cases as Model Context Protocol tools. Like the API, it has no way to publish.
package mcp

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/public"
	"github.com/football-code-arena/arena/internal/respond"
)

const instructions = "Improve a JavaScript bot that plays 5v5 football. Read guide once, then loop: " +
	"read_draft, save_draft, simulate, ticks, compare. Only the human owner can publish: give them the reviewUrl."

// maxBatch bounds the messages of one HTTP request, since older revisions of the protocol allow batches.
const maxBatch = 16

// visit is one HTTP request whose key has been accepted.
type visit struct {
	caller   caller.Caller
	messages atomic.Int32
}

type visitKey struct{}

func visitOf(ctx context.Context) *visit { return ctx.Value(visitKey{}).(*visit) }

// New serves the tools over streamable HTTP. It keeps no session, so any server may answer any request, and a key
// that has been reset stops working at once.
func New(s *agent.Service, open *public.Service, publicURL string) (http.Handler, error) {
	server, err := newServer(tools(s, open), func(t tool) sdk.ToolHandler { return t.call })
	if err != nil {
		return nil, err
	}
	server.AddReceivingMiddleware(limitBatch)
	protocol := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, PropagateRequestCancellation: true,
		// The guard would refuse a reverse proxy on the same host. isOwnOrigin stops a rebound name instead.
		DisableLocalhostProtection: true,
	})

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := r.Context()
		if origin := r.Header.Get("Origin"); origin != "" && !isOwnOrigin(origin, r.Host, publicURL) {
			respond.Error(w, r, problem.New(problem.Forbidden, "mcp.foreign_origin", "origin", problem.Excerpt(origin)))
			return
		}
		team, err := s.ByKey(ctx, caller.BearerKey(r.Header))
		if err != nil {
			respond.Error(w, r, err)
			return
		}
		admitted := &visit{caller: caller.Of(ctx)}
		admitted.caller.Team, admitted.caller.Via = team, caller.MCP
		protocol.ServeHTTP(w, r.WithContext(context.WithValue(ctx, visitKey{}, admitted)))
	}), nil
}

func newServer(all []tool, handler func(tool) sdk.ToolHandler) (*sdk.Server, error) {
	server := sdk.NewServer(
		&sdk.Implementation{
			Name: "arena", Title: "Football Code Arena",
			Version: fmt.Sprintf("%s-%d", game.Lowest().Name, game.Lowest().Version),
		},
		&sdk.ServerOptions{
			Instructions: instructions, Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		},
	)
	for _, t := range all {
		described, err := t.describe()
		if err != nil {
			return nil, err
		}
		server.AddTool(described, handler(t))
	}
	return server, nil
}

// isOwnOrigin accepts the public address, and the request's own host if that is no name that DNS could rebind.
func isOwnOrigin(origin, host, publicURL string) bool {
	page, err := url.Parse(origin)
	if err != nil {
		return false
	}
	_, notAnAddress := netip.ParseAddr(page.Hostname())
	return strings.EqualFold(origin, publicURL) ||
		page.Host == host && (notAnAddress == nil || page.Hostname() == "localhost")
}

// OAuthPaths are where a client looks for a sign-in after a 401: for metadata, and failing that at the usual endpoints.
var OAuthPaths = []string{
	"/.well-known/oauth-protected-resource", "/.well-known/oauth-protected-resource/",
	"/.well-known/oauth-authorization-server", "/.well-known/oauth-authorization-server/",
	"/.well-known/openid-configuration", "/.well-known/openid-configuration/",
	"/mcp/", "POST /register", "GET /authorize", "POST /token",
}

// NoOAuth answers at OAuthPaths. A client shows its user the last reply that it got, so that one must name the cause.
func NoOAuth(w http.ResponseWriter, r *http.Request) {
	respond.Error(w, r, problem.New(problem.NotFound, "mcp.no_oauth", "base", caller.Of(r.Context()).BaseURL))
}

func limitBatch(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if visitOf(ctx).messages.Add(1) > maxBatch {
			return nil, &jsonrpc.Error{
				Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("a batch may hold %d messages", maxBatch),
			}
		}
		return next(ctx, method, request)
	}
}
