package team

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/store"
)

// Batch is teams for the operator to create.
type Batch struct {
	// Teams need only a name. A missing password or key is generated.
	Teams []Credentials
	// SkipExisting passes over a name that a team has, instead of refusing it.
	SkipExisting bool
}

// BatchError says which of a batch's teams is at fault.
type BatchError struct {
	Index int
	// SameAs is the index of an earlier team whose name this one repeats, or -1.
	SameAs int
	// ExistingID is that of the server's team of that name, if it has one.
	ExistingID string
	Err        error
}

func (e *BatchError) Error() string { return fmt.Sprintf("team %d: %v", e.Index+1, e.Err) }
func (e *BatchError) Unwrap() error { return e.Err }

// Enrol creates all of a batch, or none of it. Secrets cannot be read back, so it stores the teams only after deliver
// has put them somewhere. No transaction is open meanwhile: a reader who is slow holds up no server.
func (a *Accounts) Enrol(
	ctx context.Context, batch Batch, deliver func([]Credentials) error, also ...store.Change,
) error {
	created, err := a.newcomers(ctx, batch)
	if err != nil {
		return err
	}
	accounts, err := hashAll(ctx, created)
	if err != nil {
		return err
	}
	if err := deliver(created); err != nil {
		return err
	}
	return a.db.Write(ctx, func(tx *store.Tx) error {
		for _, account := range accounts {
			if err := account.insert(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	}, also...)
}

func hashAll(ctx context.Context, teams []Credentials) ([]account, error) {
	accounts := make([]account, len(teams))
	var hashers errgroup.Group
	hashers.SetLimit(secret.Hashers)
	for i, given := range teams {
		hashers.Go(func() error {
			hash, err := secret.HashPassword(ctx, given.Password)
			accounts[i] = account{given, hash}
			return cmp.Or(ctx.Err(), err)
		})
	}
	return accounts, hashers.Wait()
}

// Create is Enrol for a caller who keeps the secrets in memory.
func (a *Accounts) Create(ctx context.Context, names ...string) (created []Credentials, err error) {
	var batch Batch
	for _, name := range names {
		batch.Teams = append(batch.Teams, Credentials{Name: name})
	}
	err = a.Enrol(ctx, batch, func(all []Credentials) error {
		created = all
		return nil
	})
	return created, err
}

// newcomers checks a batch, and returns the teams to create, each with a clean name, an id and its secrets.
func (a *Accounts) newcomers(ctx context.Context, batch Batch) ([]Credentials, error) {
	faults, err := a.Vet(ctx, batch.Teams)
	if err != nil {
		return nil, err
	}
	fresh := []Credentials{}
	for i, given := range batch.Teams {
		if fault := faults[i]; fault == nil {
			name, _ := CleanName(given.Name) // it has been vetted
			fresh = append(fresh, Credentials{
				ID: store.NewID(), Name: name,
				Password: cmp.Or(given.Password, secret.NewPassword()), Key: cmp.Or(given.Key, NewKey()),
			})
		} else if fault.ExistingID == "" || !batch.SkipExisting {
			return nil, fault
		}
	}
	return fresh, nil
}

// Vet says of each team why it could not be created, or has nil for it.
func (a *Accounts) Vet(ctx context.Context, teams []Credentials) ([]*BatchError, error) {
	existing, err := a.namesakes(ctx)
	if err != nil {
		return nil, err
	}
	faults, names, keys := make([]*BatchError, len(teams)), map[string]int{}, map[string]bool{}
	for i, given := range teams {
		if given.Name, err = CleanName(given.Name); err != nil {
			faults[i] = &BatchError{Index: i, SameAs: -1, Err: err}
			continue
		}
		loose := LooseName(given.Name)
		if earlier, ok := names[loose]; ok {
			faults[i] = &BatchError{Index: i, SameAs: earlier, Err: nameTaken(given.Name)}
			continue
		}
		if names[loose] = i; len(existing[loose]) > 0 {
			faults[i] = &BatchError{Index: i, SameAs: -1, ExistingID: existing[loose][0], Err: nameTaken(given.Name)}
			continue
		}
		err := a.checkGiven(ctx, given, keys)
		if _, refused := errors.AsType[*problem.Error](err); refused {
			faults[i] = &BatchError{Index: i, SameAs: -1, Err: err}
		} else if err != nil {
			return nil, err
		}
		keys[given.Key] = true
	}
	return faults, nil
}

// checkGiven checks what a new team brings with it. A key must look like ours, since it is stored with a fast hash.
func (a *Accounts) checkGiven(ctx context.Context, given Credentials, earlierKeys map[string]bool) error {
	if err := checkUnreserved(given.Name); err != nil {
		return err
	}
	if err := secret.CheckPassword(given.Password); given.Password != "" && err != nil {
		return err
	}
	if given.Key == "" {
		return nil
	}
	if !generatedKey.MatchString(given.Key) {
		return problem.New(problem.BadRequest, "roster.bad_key")
	}
	_, err := a.db.TeamByKey(ctx, secret.Digest(given.Key))
	if err == nil || earlierKeys[given.Key] {
		return problem.New(problem.Conflict, "roster.key_taken")
	}
	if store.IsMissing(err) {
		return nil
	}
	return err
}
