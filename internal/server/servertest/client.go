package servertest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/team"
)

// Client calls a server. It follows no redirects.
type Client struct {
	T      testing.TB
	URL    string
	Header http.Header
}

// With returns a client that also sends a header.
func (c Client) With(name, value string) Client {
	if c.Header = c.Header.Clone(); c.Header == nil {
		c.Header = http.Header{}
	}
	c.Header.Set(name, value)
	return c
}

// Reply is a whole response.
type Reply struct {
	t      testing.TB
	Status int
	Header http.Header
	Body   string
}

var browser = http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Do sends a body: a string as it is, url.Values as a form, nil as nothing, and anything else as JSON.
func (c Client) Do(method, path string, body any) Reply {
	c.T.Helper()
	var text string
	switch body := body.(type) {
	case nil:
	case string:
		text = body
	case url.Values:
		text, c = body.Encode(), c.With("Content-Type", "application/x-www-form-urlencoded")
	default:
		encoded, err := json.Marshal(body)
		if err != nil {
			c.T.Fatal(err)
		}
		text = string(encoded)
	}
	request, err := http.NewRequest(method, c.URL+strings.TrimPrefix(path, c.URL), strings.NewReader(text))
	if err != nil {
		c.T.Fatal(err)
	}
	if c.Header != nil {
		request.Header = c.Header.Clone()
	}
	response, err := browser.Do(request)
	if err != nil {
		c.T.Fatal(err)
	}
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	if err != nil {
		c.T.Fatal(err)
	}
	return Reply{c.T, response.StatusCode, response.Header, string(read)}
}

// Get fetches a path, or one of the server's own absolute links.
func (c Client) Get(path string) Reply {
	c.T.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Expect fails the test unless the reply has this status.
func (r Reply) Expect(status int) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("status %d, want %d: %.600s", r.Status, status, r.Body)
	}
	return r
}

// Refusal fails the test unless the reply is an error with this status and code, a message and a hint.
func (r Reply) Refusal(status int, code string) apitypes.Problem {
	r.t.Helper()
	var failure apitypes.Failure
	err := json.Unmarshal([]byte(r.Expect(status).Body), &failure)
	refusal := failure.Error
	unrendered := strings.HasSuffix(refusal.Message, ".message") ||
		strings.Contains(refusal.Message+refusal.Hint, "<no value>")
	if err != nil || refusal.Code != code || refusal.Message == "" || refusal.Hint == "" || unrendered {
		r.t.Fatalf("want the error %s with a message and a hint, got %.600s", code, r.Body)
	}
	return refusal
}

// Decode reads a successful reply.
func Decode[T any](r Reply) T {
	r.t.Helper()
	var value T
	if err := json.Unmarshal([]byte(r.Body), &value); err != nil || r.Status/100 != 2 {
		r.t.Fatalf("status %d, %v: %.600s", r.Status, err, r.Body)
	}
	return value
}

// Team is a client that sends a team's key.
type Team struct {
	Client
	team.Credentials
	public Client
}

// As returns a client for a team's agent.
func (c Client) As(credentials team.Credentials) Team {
	return Team{c.With("Authorization", "Bearer "+credentials.Key), credentials, c}
}

// Save replaces the draft, and returns its hash.
func (t Team) Save(code string) string {
	t.T.Helper()
	return Decode[apitypes.Saved](t.Do(http.MethodPut, "/api/agent/draft", apitypes.SaveRequest{Code: &code})).Hash
}

// Status returns what the API says of the team.
func (t Team) Status() apitypes.Team {
	t.T.Helper()
	return Decode[apitypes.Team](t.Get("/api/agent/team"))
}

// Owner logs in, and returns a client that sends the login and no key.
func (t Team) Owner() Client {
	t.T.Helper()
	reply := t.public.Do(http.MethodPost, "/login", url.Values{"name": {t.Name}, "password": {t.Password}}).
		Expect(http.StatusSeeOther)
	var cookies []string
	for _, line := range reply.Header.Values("Set-Cookie") {
		cookie, _, _ := strings.Cut(line, ";")
		cookies = append(cookies, cookie)
	}
	return t.public.With("Cookie", strings.Join(cookies, "; "))
}

// Publish saves code as the agent and publishes it as the owner, and returns its hash.
func (t Team) Publish(code string) string {
	t.T.Helper()
	return t.PublishIn("", code)
}

// PublishIn is Publish in a league.
func (t Team) PublishIn(league, code string) string {
	t.T.Helper()
	hash := t.Save(code)
	t.Owner().Do(http.MethodPost, "/team/publish", url.Values{"hash": {hash}, "league": {league}}).
		Expect(http.StatusSeeOther)
	return hash
}
