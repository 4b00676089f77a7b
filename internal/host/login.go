package host

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// LoginLifetime is how long a host's login lasts.
const LoginLifetime = 7 * 24 * time.Hour

// ByLogin returns the host that a login token belongs to, or the zero Host.
func (a *Accounts) ByLogin(ctx context.Context, token string) (Host, error) {
	if token == "" {
		return Host{}, nil
	}
	row, err := a.db.HostByLogin(ctx, secret.Digest(token), store.Now())
	if store.IsMissing(err) {
		return Host{}, nil
	}
	return hostFromRow(row), err
}

// LogIn checks a host's password, and returns a login token.
func (a *Accounts) LogIn(ctx context.Context, name, password, address string) (string, error) {
	row, err := a.verify(ctx, name, password, address, "host.wrong_password")
	if err != nil {
		return "", err
	}
	return a.startLogin(ctx, row)
}

// verify refuses a wrong password with the problem that has the id whenWrong. Hosts' names are not public, so an
// unknown one is throttled alike, and takes as long: it is tried against another host's hash.
func (a *Accounts) verify(ctx context.Context, name, password, address, whenWrong string) (query.Host, error) {
	wrong := problem.New(problem.Unauthorized, whenWrong)
	hosts, err := a.db.Hosts(ctx)
	if err != nil || len(hosts) == 0 {
		return query.Host{}, cmp.Or[error](err, wrong)
	}
	row, found := named(hosts, name)
	readings := []string{password, team.AsHandedOut(password)}
	if !found {
		row = hosts[0]
		for i := range readings {
			readings[i] = secret.Digest(row.PasswordHash + readings[i]) // never the password
		}
	}
	matches, err := a.guesses.Try(ctx, secret.Digest(team.LooseName(name)), address, row.PasswordHash, readings...)
	if err != nil || !matches || !found {
		return query.Host{}, cmp.Or[error](err, wrong)
	}
	return row, nil
}

func (a *Accounts) startLogin(ctx context.Context, row query.Host) (string, error) {
	token := rand.Text()
	return token, a.db.Write(ctx, func(tx *store.Tx) error {
		inserted, err := tx.InsertHostLogin(ctx, query.InsertHostLoginParams{
			TokenHash: secret.Digest(token), HostID: row.ID, PasswordHash: row.PasswordHash,
			ExpiresAt: store.Now() + LoginLifetime.Milliseconds(),
		})
		if err == nil && inserted == 0 {
			return problem.New(problem.Unauthorized, "host.wrong_password")
		}
		return err
	})
}

// LogOut ends one login, and clears away those that have lapsed.
func (a *Accounts) LogOut(ctx context.Context, token string) error {
	return a.db.Write(ctx, func(tx *store.Tx) error {
		return tx.DeleteHostLogin(ctx, secret.Digest(token), store.Now())
	})
}

// ChangePassword ends every login of the host who asks, and returns a new token.
func (a *Accounts) ChangePassword(ctx context.Context, by Actor, current, next, address string) (string, error) {
	if err := secret.CheckPassword(next); err != nil {
		return "", err
	}
	row, err := a.verify(ctx, by.Name, current, address, "host.wrong_current_password")
	if err != nil {
		return "", err
	}
	if row.PasswordHash, err = secret.HashPassword(ctx, next); err != nil {
		return "", err
	}
	by.Ticket = "" // a repeat has no login to do it with
	if err := a.setPassword(ctx, row.ID, row.PasswordHash, by.logs(ctx, "", locale.M("host.did.password"))); err != nil {
		return "", err
	}
	return a.startLogin(ctx, row)
}
