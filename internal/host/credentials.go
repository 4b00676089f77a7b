package host

import (
	"context"
	"strings"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// Vet says of each name why a team could not be created with it, or has nil for it.
func (o *Operator) Vet(ctx context.Context, names []string) ([]*team.BatchError, error) {
	teams := make([]team.Credentials, len(names))
	for i, name := range names {
		teams[i].Name = name
	}
	return o.teams.Vet(ctx, teams)
}

// Enrol creates all of a batch or none of it, and only after deliver has put the secrets somewhere.
func (o *Operator) Enrol(
	ctx context.Context, by Actor, batch team.Batch, deliver func([]team.Credentials) error,
) error {
	var created []team.Credentials
	remember := func(teams []team.Credentials) error {
		created = teams
		return deliver(teams)
	}
	return o.once(ctx, by, func() error {
		return o.teams.Enrol(ctx, batch, remember, func(tx *store.Tx) error {
			return by.handedOut(ctx, tx, created, "host.did.create")
		})
	})
}

// Reset gives a team a new password, and a new key unless keepKey is set. It changes nothing unless deliver succeeds.
func (o *Operator) Reset(
	ctx context.Context, by Actor, t team.Team, keepKey bool, deliver func(team.Credentials) error,
) error {
	fresh := []team.Credentials{{ID: t.ID, Name: t.Name, Password: secret.NewPassword(), Key: team.NewKey()}}
	return o.reset(ctx, by, fresh, keepKey, func() error { return deliver(fresh[0]) })
}

func (o *Operator) reset(
	ctx context.Context, by Actor, fresh []team.Credentials, keepKeys bool, deliver func() error,
) error {
	what := "host.did.reset"
	if keepKeys {
		what = "host.did.reset_password"
		for i := range fresh {
			fresh[i].Key = ""
		}
	}
	return o.once(ctx, by, func() error {
		return o.teams.Reset(ctx, fresh, deliver, func(tx *store.Tx) error {
			return by.handedOut(ctx, tx, fresh, what)
		})
	})
}

// namedInLog is how many of an action's teams its entry names.
const namedInLog = 5

// handedOut logs that teams have new secrets, and notes their cards if the host is on the site. The message what is
// about one team, and has a sibling for several that ends in _several.
func (by Actor) handedOut(ctx context.Context, tx *store.Tx, teams []team.Credentials, what string) error {
	var names []string
	for place, one := range teams {
		if names = append(names, one.Name); by.Login == "" {
			continue
		}
		card := query.SaveCardParams{
			TeamID: one.ID, ActionID: by.Ticket, Place: int64(place), LoginHash: by.loginHash(),
		}
		if err := tx.SaveCard(ctx, card); err != nil {
			return err
		}
	}
	switch {
	case len(teams) == 0:
		return nil
	case len(teams) == 1:
		return by.logs(ctx, teams[0].ID, locale.M(what, "team", names[0]))(tx)
	case len(teams) > namedInLog:
		names = append(names[:namedInLog], "…")
	}
	return by.logs(ctx, "", locale.M(what+"_several", "teams", len(teams), "names", strings.Join(names, ", ")))(tx)
}
