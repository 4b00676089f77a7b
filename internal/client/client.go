// Package client calls a server's agent API, for the command line.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
)

const (
	// timeout is longer than a server takes over the slowest legal match.
	timeout = 4 * time.Minute
	// maxReply is several times the largest reply: a team whose every version has the longest note.
	maxReply = 8 << 20
)

// Client is one team's connection to one server.
type Client struct {
	baseURL, key string
	lang         locale.Lang
	http         http.Client
}

// BaseURL checks a server's address, and returns it with no final slash.
func BaseURL(address string) (string, error) {
	base := strings.TrimRight(strings.TrimSpace(address), "/")
	parsed, err := url.Parse(base)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil ||
		strings.ContainsAny(base, "?#") {
		return "", problem.New(problem.BadRequest, "shell.bad_url")
	}
	return base, nil
}

// New makes a Client that asks for messages in lang.
func New(address, key string, lang locale.Lang) (*Client, error) {
	base, err := BaseURL(address)
	if err != nil {
		return nil, err
	}
	if key = strings.TrimSpace(key); key == "" || strings.ContainsFunc(key, unicode.IsControl) {
		return nil, problem.New(problem.Unauthorized, "shell.no_key", "base", base)
	}
	// Following a redirect would turn a POST into a GET, and could take the key and the code elsewhere.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{baseURL: base, key: key, lang: lang, http: http.Client{Timeout: timeout, CheckRedirect: stay}}, nil
}

// Team describes the key's team.
func (c *Client) Team(ctx context.Context) (apitypes.Team, error) { return c.TeamIn(ctx, "") }

// TeamIn is Team with advice for one league, or for "" the one that the team last played in.
func (c *Client) TeamIn(ctx context.Context, league string) (apitypes.Team, error) {
	return Get[apitypes.Team](ctx, c, "/api/agent/team", "league", league)
}

// Draft returns the current draft.
func (c *Client) Draft(ctx context.Context) (apitypes.Draft, error) {
	return call[apitypes.Draft](ctx, c, http.MethodGet, "/api/agent/draft", nil)
}

// Save replaces the draft.
func (c *Client) Save(ctx context.Context, request apitypes.SaveRequest) (apitypes.Saved, error) {
	return call[apitypes.Saved](ctx, c, http.MethodPut, "/api/agent/draft", request)
}

// Simulate plays one match.
func (c *Client) Simulate(ctx context.Context, request apitypes.SimulateRequest) (apitypes.Simulation, error) {
	return call[apitypes.Simulation](ctx, c, http.MethodPost, "/api/agent/simulate", request)
}

// Get reads any other route, given its path and the names and values of its query. Empty values are left out.
func Get[Reply any](ctx context.Context, c *Client, path string, query ...string) (Reply, error) {
	values := url.Values{}
	for pair := range slices.Chunk(query, 2) {
		if pair[1] != "" {
			values.Set(pair[0], pair[1])
		}
	}
	return call[Reply](ctx, c, http.MethodGet, (&url.URL{Path: path, RawQuery: values.Encode()}).String(), nil)
}

// Compare starts a comparison.
func (c *Client) Compare(ctx context.Context, request apitypes.CompareRequest) (apitypes.CompareStarted, error) {
	return call[apitypes.CompareStarted](ctx, c, http.MethodPost, "/api/agent/compare", request)
}

// CancelCompare abandons a comparison.
func (c *Client) CancelCompare(ctx context.Context, id string) (apitypes.CompareStatus, error) {
	return call[apitypes.CompareStatus](ctx, c, http.MethodDelete, "/api/agent/compare/"+url.PathEscape(id), nil)
}

// CallTool calls one of the server's MCP tools, which needs no session, and returns the protocol's result.
func CallTool[Result any](ctx context.Context, c *Client, name string, arguments json.RawMessage) (Result, error) {
	params := struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments,omitempty"`
	}{name, arguments}
	reply, err := call[struct {
		Result Result
		Error  *struct{ Message string }
	}](ctx, c, http.MethodPost, "/mcp", map[string]any{
		"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params,
	})
	if err == nil && reply.Error != nil {
		err = errors.New(reply.Error.Message)
	}
	return reply.Result, err
}

// Refusal is an error that the server explained. Its text is the server's, and is not safe for a terminal.
type Refusal struct{ apitypes.Problem }

func (r *Refusal) Error() string { return r.Message + "\n" + r.Hint }

// Refused returns the Refusal that err is, if it has this code.
func Refused(err error, code problem.Code) (*Refusal, bool) {
	refusal, ok := errors.AsType[*Refusal](err)
	return refusal, ok && refusal.Code == string(code)
}

// Patiently repeats a call while the server asks it to wait, unless that would take longer than patience.
// It tells waiting of each wait first.
func Patiently[Reply any](
	ctx context.Context, patience time.Duration, waiting func(*Refusal), try func() (Reply, error),
) (Reply, error) {
	deadline := time.Now().Add(patience)
	for {
		reply, err := try()
		refusal, refused := errors.AsType[*Refusal](err)
		if !refused || refusal.RetryAfterMs <= 0 || refusal.RetryAfterMs > time.Until(deadline).Milliseconds() {
			return reply, err
		}
		waiting(refusal)
		select {
		case <-time.After(time.Duration(refusal.RetryAfterMs) * time.Millisecond):
		case <-ctx.Done():
			return reply, ctx.Err()
		}
	}
}

func call[Reply any](ctx context.Context, c *Client, method, path string, request any) (reply Reply, err error) {
	var body []byte
	if request != nil {
		body, _ = json.Marshal(request) // plain data
	}
	outgoing, err := http.NewRequestWithContext(ctx, method, c.baseURL+path, bytes.NewReader(body))
	if err != nil {
		return reply, err
	}
	outgoing.Header.Set("Authorization", "Bearer "+c.key)
	outgoing.Header.Set("User-Agent", apitypes.ShellAgent)
	outgoing.Header.Set("Accept-Language", string(c.lang))
	outgoing.Header.Set("Accept", "application/json, text/event-stream") // MCP wants both, and answers in JSON
	outgoing.Header.Set("Content-Type", "application/json")

	response, err := c.http.Do(outgoing)
	if ctx.Err() != nil && err != nil {
		return reply, ctx.Err()
	}
	if err != nil {
		return reply, problem.New(problem.Unavailable, "shell.unreachable",
			"base", c.baseURL, "cause", errors.Unwrap(err))
	}
	defer response.Body.Close()

	decoder := json.NewDecoder(io.LimitReader(response.Body, maxReply))
	var failure apitypes.Failure
	switch {
	case response.StatusCode/100 == 2 && decoder.Decode(&reply) == nil:
		return reply, nil
	case response.StatusCode/100 == 3:
		return reply, problem.New(problem.Unavailable, "shell.moved", "base", c.baseURL,
			"location", strings.TrimSuffix(response.Header.Get("Location"), path))
	case decoder.Decode(&failure) == nil && failure.Error.Code != "":
		return reply, &Refusal{failure.Error}
	default:
		return reply, problem.New(problem.Unavailable, "shell.not_an_arena",
			"base", c.baseURL, "status", response.Status)
	}
}
