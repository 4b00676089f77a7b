package host

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// Host is an account that opens the host's pages. It has nothing to do with any team.
type Host struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"createdAt"`
}

func hostFromRow(row query.Host) Host {
	return Host{ID: row.ID, Name: row.Name, CreatedAt: store.Time(row.CreatedAt)}
}

// Credentials are a host's name and password in the clear, which can be shown only this once.
type Credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

// Accounts creates hosts and holds their secrets.
type Accounts struct {
	db      *store.DB
	guesses *secret.Guesses
}

// NewAccounts keeps hosts in a database.
func NewAccounts(db *store.DB) *Accounts {
	return &Accounts{db: db, guesses: secret.NewGuesses("host.too_many_guesses")}
}

// List returns every host, oldest first.
func (a *Accounts) List(ctx context.Context) ([]Host, error) {
	rows, err := a.db.Hosts(ctx)
	hosts := make([]Host, len(rows))
	for i, row := range rows {
		hosts[i] = hostFromRow(row)
	}
	return hosts, err
}

// named finds a host as loosely as the teams' login finds a team.
func named(hosts []query.Host, name string) (query.Host, bool) {
	i := slices.IndexFunc(hosts, func(row query.Host) bool { return team.LooseName(row.Name) == team.LooseName(name) })
	if i < 0 {
		return query.Host{}, false
	}
	return hosts[i], true
}

func (a *Accounts) find(ctx context.Context, name string) (query.Host, error) {
	hosts, err := a.db.Hosts(ctx)
	row, found := named(hosts, name)
	if err == nil && !found {
		err = problem.New(problem.NotFound, "host.unknown", "name", problem.Excerpt(name))
	}
	return row, err
}

// Create makes a host with a generated password. It changes nothing unless deliver succeeds.
func (a *Accounts) Create(ctx context.Context, by Actor, name string, deliver func(Credentials) error) error {
	password := secret.NewPassword()
	row, err := newHost(ctx, name, password)
	if err != nil {
		return err
	}
	if err := checkFree(ctx, a.db.Queries, row.Name); err != nil {
		return err
	}
	if err := deliver(Credentials{row.Name, password}); err != nil {
		return err
	}
	return a.insert(ctx, by, row, func(tx *store.Tx) error { return checkFree(ctx, tx.Queries, row.Name) })
}

func newHost(ctx context.Context, name, password string) (query.Host, error) {
	name, err := team.CleanName(name)
	if err == nil {
		err = secret.CheckPassword(password)
	}
	if err != nil {
		return query.Host{}, err
	}
	hash, err := secret.HashPassword(ctx, password)
	return query.Host{ID: store.NewID(), Name: name, PasswordHash: hash, CreatedAt: store.Now()}, err
}

func checkFree(ctx context.Context, q *query.Queries, name string) error {
	hosts, err := q.Hosts(ctx)
	if _, taken := named(hosts, name); taken {
		return problem.New(problem.Conflict, "host.name_taken", "name", name)
	}
	return err
}

// insert stores a host if check allows, with no other host being made meanwhile. That ends every invitation.
func (a *Accounts) insert(ctx context.Context, by Actor, row query.Host, check store.Change) error {
	return a.db.Write(ctx,
		func(tx *store.Tx) error { return tx.LockHosts(ctx) },
		check,
		func(tx *store.Tx) error { return tx.InsertHost(ctx, query.InsertHostParams(row)) },
		func(tx *store.Tx) error { return tx.DeleteInvitations(ctx) },
		by.logs(ctx, "", locale.M("host.did.create_host", "name", row.Name)))
}

// Reset replaces a forgotten password, and ends the host's logins. It changes nothing unless deliver succeeds.
func (a *Accounts) Reset(ctx context.Context, by Actor, name string, deliver func(Credentials) error) error {
	row, err := a.find(ctx, name)
	if err != nil {
		return err
	}
	password := secret.NewPassword()
	hash, err := secret.HashPassword(ctx, password)
	if err != nil {
		return err
	}
	if err := deliver(Credentials{row.Name, password}); err != nil {
		return err
	}
	return a.setPassword(ctx, row.ID, hash, by.logs(ctx, "", locale.M("host.did.reset_host", "name", row.Name)))
}

func (a *Accounts) setPassword(ctx context.Context, id, hash string, logged store.Change) error {
	return a.db.Write(ctx,
		func(tx *store.Tx) error { return tx.SetHostPassword(ctx, id, hash) },
		func(tx *store.Tx) error { return tx.DeleteHostLogins(ctx, id) },
		logged)
}

// Remove deletes a host and its logins. What it has done stays in the log.
func (a *Accounts) Remove(ctx context.Context, by Actor, name string) (Host, error) {
	row, err := a.find(ctx, name)
	if err != nil {
		return Host{}, err
	}
	return hostFromRow(row), a.db.Write(ctx,
		func(tx *store.Tx) error { return tx.DeleteHostLogins(ctx, row.ID) },
		func(tx *store.Tx) error { return tx.DeleteHost(ctx, row.ID) },
		by.logs(ctx, "", locale.M("host.did.remove_host", "name", row.Name)))
}

// InvitationLifetime is how long a link that creates the first host works.
const InvitationLifetime = 24 * time.Hour

// Invite returns a token with which one visitor can become the first host, or "" if there is a host.
func (a *Accounts) Invite(ctx context.Context) (token string, err error) {
	err = a.db.Write(ctx, func(tx *store.Tx) error { return tx.LockHosts(ctx) }, func(tx *store.Tx) error {
		if hosts, err := tx.Hosts(ctx); err != nil || len(hosts) > 0 {
			return err
		}
		token = rand.Text()
		return tx.InsertInvitation(ctx, secret.Digest(token), store.Now()+InvitationLifetime.Milliseconds())
	})
	return token, err
}

// CheckInvitation refuses a token that is wrong, used or too old.
func (a *Accounts) CheckInvitation(ctx context.Context, token string) error {
	return checkInvitation(ctx, a.db.Queries, token)
}

func checkInvitation(ctx context.Context, q *query.Queries, token string) error {
	invited, err := q.IsInvited(ctx, secret.Digest(token), store.Now())
	if err == nil && !invited {
		return problem.New(problem.Forbidden, "host.not_invited")
	}
	return err
}

// Accept creates the first host, and returns a login token. A repeat, which finds the invitation used, is a login.
func (a *Accounts) Accept(ctx context.Context, token, name, password, address string) (string, error) {
	refused := a.createFirst(ctx, token, name, password)
	if refused != nil && !problem.Has(refused, problem.Forbidden) {
		return "", refused
	}
	login, err := a.LogIn(ctx, name, password, address)
	if err != nil && refused != nil {
		return "", refused
	}
	return login, err
}

func (a *Accounts) createFirst(ctx context.Context, token, name, password string) error {
	if err := a.CheckInvitation(ctx, token); err != nil {
		return err
	}
	row, err := newHost(ctx, name, password)
	if err != nil {
		return err
	}
	stillInvited := func(tx *store.Tx) error { return checkInvitation(ctx, tx.Queries, token) }
	return a.insert(ctx, Actor{Name: row.Name}, row, stillInvited)
}
