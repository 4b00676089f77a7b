package servertest

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/football-code-arena/arena/internal/host"
)

// NewHost creates a host as the operator would.
func (a *Arena) NewHost(name string) (created host.Credentials) {
	a.T.Helper()
	err := a.Hosts.Create(context.Background(), host.Actor{}, name, func(c host.Credentials) error {
		created = c
		return nil
	})
	if err != nil {
		a.T.Fatal(err)
	}
	return created
}

// AsHost logs in, and returns a client that sends the host's login.
func (c Client) AsHost(credentials host.Credentials) Client {
	c.T.Helper()
	form := url.Values{"name": {credentials.Name}, "password": {credentials.Password}}
	reply := c.Do(http.MethodPost, "/host/login", form).Expect(http.StatusSeeOther)
	cookie, _, _ := strings.Cut(reply.Header.Get("Set-Cookie"), ";")
	return c.With("Cookie", cookie)
}

// Host creates the host "Ms Li", and returns a client that is logged in as her.
func (a *Arena) Host() Client {
	a.T.Helper()
	return a.AsHost(a.NewHost("Ms Li"))
}
