package host

import (
	"context"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/team"
)

// Team returns the team with this id or name, disabled or not.
func (o *Operator) Team(ctx context.Context, idOrName string) (team.Team, error) {
	return o.teams.Find(ctx, idOrName)
}

// Teams returns every team, oldest first.
func (o *Operator) Teams(ctx context.Context) ([]team.Team, error) { return o.teams.List(ctx) }

// Rename changes a team's name everywhere, past matches included.
func (o *Operator) Rename(ctx context.Context, by Actor, t team.Team, name string) error {
	name, err := team.CleanName(name)
	if err != nil || name == t.Name {
		return err
	}
	return o.once(ctx, by, func() error {
		return o.teams.Rename(ctx, t.ID, name,
			by.logs(ctx, t.ID, locale.M("host.did.rename", "team", t.Name, "name", name)))
	})
}

// Disable locks a team out and takes it off the ladder. It returns the names of the running tournaments that the team
// has thereby left.
func (o *Operator) Disable(ctx context.Context, by Actor, t team.Team) (left []string, err error) {
	if err := o.setDisabled(ctx, by, t, true, locale.M("host.did.disable", "team", t.Name)); err != nil {
		return nil, err
	}
	return o.organiser.WithdrawDisabled(ctx)
}

// Enable lets a disabled team back in.
func (o *Operator) Enable(ctx context.Context, by Actor, t team.Team) error {
	return o.setDisabled(ctx, by, t, false, locale.M("host.did.enable", "team", t.Name))
}

func (o *Operator) setDisabled(ctx context.Context, by Actor, t team.Team, disabled bool, what locale.Message) error {
	if t.Disabled == disabled {
		return nil
	}
	return o.once(ctx, by, func() error { return o.teams.SetDisabled(ctx, t.ID, disabled, by.logs(ctx, t.ID, what)) })
}
