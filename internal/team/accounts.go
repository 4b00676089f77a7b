package team

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"time"

	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// LoginLifetime is how long a login lasts.
const LoginLifetime = 30 * 24 * time.Hour

const maxLogins = 50

// Accounts creates teams and holds their secrets.
type Accounts struct {
	*Directory
	settings *settings.Source
	// A class shares one address, so a burst of sign-ups is large.
	signUps, joinGuesses *quota.Throttle
	guesses              *secret.Guesses
}

// NewAccounts lets visitors sign up as the settings allow under these flags.
func NewAccounts(teams *Directory, flags settings.Flags) *Accounts {
	return &Accounts{
		Directory: teams, settings: settings.NewSource(teams.db, flags),
		signUps:     quota.NewThrottle(300, 10*time.Second),
		joinGuesses: quota.NewThrottle(1000, time.Second),
		guesses:     secret.NewGuesses("team.too_many_guesses"),
	}
}

// Credentials are a team's secrets in the clear, which can be shown only this once.
type Credentials struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Key      string `json:"key"`
	Password string `json:"password"`
}

// SignUp creates a team for a visitor at this network address.
func (a *Accounts) SignUp(ctx context.Context, name, password, joinCode, address string) (Credentials, error) {
	return a.signUp(ctx, NewKey(), name, password, joinCode, address)
}

func (a *Accounts) signUp(ctx context.Context, key, name, password, joinCode, address string) (Credentials, error) {
	if err := a.admit(ctx, joinCode, address); err != nil {
		return Credentials{}, err
	}
	name, err := a.freeName(ctx, name, "")
	if err == nil {
		err = secret.CheckPassword(password)
	}
	if err != nil {
		return Credentials{}, err
	}
	if wait := a.signUps.Take(address); wait > 0 {
		return Credentials{}, problem.Wait(problem.RateLimited, "team.too_many_sign_ups", wait)
	}
	account, err := newAccount(ctx, name, password)
	if err != nil {
		return Credentials{}, err
	}
	account.Key = key
	return account.Credentials, a.db.Write(ctx, func(tx *store.Tx) error { return account.insert(ctx, tx) })
}

func (a *Accounts) admit(ctx context.Context, joinCode, address string) error {
	current, err := a.settings.Get(ctx)
	if err != nil {
		return err
	}
	switch current.SignUp {
	case settings.SignUpOpen:
		return nil
	case settings.SignUpByCode:
		if wait := a.joinGuesses.Take(address); wait > 0 {
			return problem.Wait(problem.RateLimited, "team.too_many_sign_ups", wait)
		}
		if subtle.ConstantTimeCompare([]byte(nameKey(joinCode)), []byte(nameKey(current.JoinCode))) != 1 {
			return problem.New(problem.Forbidden, "team.wrong_join_code")
		}
		return nil
	default:
		return problem.New(problem.Forbidden, "team.sign_up_closed")
	}
}

// freeName cleans a name, and refuses it if it is reserved, or if any team but the one with this id has it.
func (a *Accounts) freeName(ctx context.Context, name, exceptID string) (string, error) {
	name, err := CleanName(name)
	if err != nil {
		return "", err
	}
	holder, err := a.byName(ctx, name)
	switch {
	case store.IsMissing(err):
		return name, checkUnreserved(name)
	case err == nil && holder.ID != exceptID:
		return "", nameTaken(name)
	default:
		return name, err
	}
}

func nameTaken(name string) error {
	return problem.New(problem.Conflict, "team.name_taken", "name", name)
}

// account is a team that is ready to be stored.
type account struct {
	Credentials
	passwordHash string
}

func newAccount(ctx context.Context, name, password string) (account, error) {
	hash, err := secret.HashPassword(ctx, password)
	return account{Credentials{ID: store.NewID(), Name: name, Key: NewKey(), Password: password}, hash}, err
}

func (a account) insert(ctx context.Context, tx *store.Tx) error {
	tutorial := Draft{Code: bots.Tutorial, Hash: script.Hash(bots.Tutorial), SavedAt: time.Now(), Checked: true}
	inserted, err := tx.InsertTeam(ctx, query.InsertTeamParams{
		ID: a.ID, Name: a.Name, NameKey: nameKey(a.Name), PasswordHash: a.passwordHash, KeyHash: secret.Digest(a.Key),
		DraftHash: tutorial.Hash, CreatedAt: store.Now(),
	})
	if err != nil {
		return err
	}
	if inserted == 0 {
		return nameTaken(a.Name)
	}
	if err := tx.InsertQuota(ctx, a.ID); err != nil {
		return err
	}
	return saveDraft(ctx, tx, a.ID, tutorial)
}

// LogIn checks an owner's password, and returns a login token.
func (a *Accounts) LogIn(ctx context.Context, name, password, address string) (string, error) {
	// Team names are public, so there is nothing to hide by being slow about an unknown one.
	row, err := a.byName(ctx, name)
	if _, err := a.admitted(ctx, row, err, "team.wrong_password"); err != nil {
		return "", err
	}
	if err := a.verify(ctx, row, password, address); err != nil {
		return "", err
	}
	return a.StartLogin(ctx, row.ID)
}

func (a *Accounts) verify(ctx context.Context, row query.Team, password, address string) error {
	matches, err := a.guesses.Try(ctx, row.ID, address, row.PasswordHash, password, AsHandedOut(password))
	if err == nil && !matches {
		return problem.New(problem.Unauthorized, "team.wrong_password")
	}
	return err
}

// StartLogin returns a login token for an owner who has just proved to be one.
func (a *Accounts) StartLogin(ctx context.Context, teamID string) (string, error) {
	token, expires := rand.Text(), store.Now()+LoginLifetime.Milliseconds()
	return token, a.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.InsertLogin(ctx, secret.Digest(token), teamID, expires); err != nil {
			return err
		}
		return tx.TrimLogins(ctx, teamID, maxLogins)
	})
}

// LogOut ends one login.
func (a *Accounts) LogOut(ctx context.Context, token string) error {
	return a.db.Write(ctx, func(tx *store.Tx) error { return tx.DeleteLogin(ctx, secret.Digest(token)) })
}

// ChangePassword ends every login of the team, and returns a new token for the owner who asked.
func (a *Accounts) ChangePassword(ctx context.Context, teamID, current, next, address string) (string, error) {
	if err := secret.CheckPassword(next); err != nil {
		return "", err
	}
	row, err := a.db.TeamByID(ctx, teamID)
	if err != nil {
		return "", err
	}
	if err := a.verify(ctx, row, current, address); problem.Has(err, problem.Unauthorized) {
		return "", problem.New(problem.Unauthorized, "team.wrong_current_password")
	} else if err != nil {
		return "", err
	}
	hash, err := secret.HashPassword(ctx, next)
	if err != nil {
		return "", err
	}
	if err := a.db.Write(ctx, func(tx *store.Tx) error { return setPassword(ctx, tx, teamID, hash) }); err != nil {
		return "", err
	}
	return a.StartLogin(ctx, teamID)
}

func setPassword(ctx context.Context, tx *store.Tx, teamID, hash string) error {
	if err := tx.SetPassword(ctx, teamID, hash); err != nil {
		return err
	}
	return tx.DeleteLogins(ctx, teamID)
}

// ResetKey returns a new key. The old one stops working at once.
func (a *Accounts) ResetKey(ctx context.Context, teamID string) (string, error) {
	key := NewKey()
	return key, a.db.Write(ctx, func(tx *store.Tx) error { return tx.SetKey(ctx, teamID, secret.Digest(key)) })
}
