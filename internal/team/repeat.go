package team

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"strings"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/store"
)

// A Ticket is random text that a page puts in a form that makes a key. The key is derived from it, so a form that is
// sent twice gives the same key twice, though only the key's hash is stored. The empty Ticket gives a random key.
type Ticket string

// key also depends on secrets that are not in the page, so reading the page does not reveal it.
func (t Ticket) key(secrets ...string) string {
	if t == "" {
		return NewKey()
	}
	_, key := t.Derive(secrets...)
	return key
}

// Derive returns a password and a key that depend only on the ticket and the secrets. Neither gives away the other.
func (t Ticket) Derive(secrets ...string) (password, key string) {
	mac := hmac.New(sha256.New, []byte(t))
	mac.Write([]byte(strings.Join(secrets, "\x00")))
	sum := mac.Sum(nil)
	password = secret.PasswordFrom(base32.StdEncoding.EncodeToString(sum[keyBytes:]))
	return password, keyPrefix + hex.EncodeToString(sum[:keyBytes])
}

// SignUpOnce is SignUp, except that a repeat with the same ticket, name and password succeeds as the first did.
func (a *Accounts) SignUpOnce(
	ctx context.Context, ticket Ticket, name, password, joinCode, address string,
) (Credentials, error) {
	key := ticket.key(name, password)
	created, refused := a.signUp(ctx, key, name, password, joinCode, address)
	if refused == nil {
		return created, nil
	}
	row, err := a.db.TeamByKey(ctx, secret.Digest(key))
	if err != nil || row.Disabled || a.verify(ctx, row, password, address) != nil {
		return Credentials{}, refused
	}
	return Credentials{ID: row.ID, Name: row.Name, Key: key, Password: password}, nil
}

// keyMark tells one key from another, and is of no use in guessing either.
func keyMark(keyHash string) string { return secret.Digest(keyHash)[:16] }

// ResetKeyOnce is ResetKey for the owner with this login token, whose page showed the team with the KeyMark replaces.
// A repeat returns the same key. Once another key has been made it is refused, so an old form never revives a dead one.
func (a *Accounts) ResetKeyOnce(ctx context.Context, ticket Ticket, teamID, login, replaces string) (string, error) {
	key := ticket.key(login, replaces)
	return key, a.db.Write(ctx, func(tx *store.Tx) error {
		row, err := tx.LockTeam(ctx, teamID)
		switch {
		case err != nil || row.KeyHash == secret.Digest(key):
			return err
		case keyMark(row.KeyHash) != replaces:
			return problem.New(problem.Conflict, "team.key_changed")
		default:
			return tx.SetKey(ctx, teamID, secret.Digest(key))
		}
	})
}
