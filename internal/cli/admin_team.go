package cli

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/team"
)

type teamCommands struct {
	Create  createTeam  `cmd:"" help:"Create a team, and print its key and password."`
	Import  importTeams `cmd:"" help:"Create a team for each row of a roster, and write a CSV of name, password and key."`
	List    listTeams   `cmd:"" help:"List every team."`
	Reset   resetTeam   `cmd:"" help:"Give a team a new password and a new key."`
	Rename  renameTeam  `cmd:"" help:"Change a team's name."`
	Disable disableTeam `cmd:"" help:"Lock a team out, take it off the ladder and withdraw it from running tournaments. Nothing is deleted."`
	Enable  enableTeam  `cmd:"" help:"Let a disabled team back in."`
}

func (f dataFlags) withOperator(ctx context.Context, t *terminal, create bool, job func(*host.Operator) error) error {
	return f.withDatabase(ctx, t, create, func(records *server.Records) error { return job(records.Operator) })
}

func (t *terminal) credentials(flag jsonFlag, c team.Credentials) error {
	return t.result(flag, c, func() {
		t.say("cli.credentials", "name", c.Name, "id", c.ID, "key", c.Key, "password", c.Password)
	})
}

type createTeam struct {
	Name string `arg:""`
	dataFlags
	jsonFlag
}

func (c createTeam) Run(ctx context.Context, t *terminal) error {
	return c.withOperator(ctx, t, true, func(operator *host.Operator) error {
		batch := team.Batch{Teams: []team.Credentials{{Name: c.Name}}}
		return operator.Enrol(ctx, commandLine, batch, func(created []team.Credentials) error {
			return t.credentials(c.jsonFlag, created[0])
		})
	})
}

// listedTeam is a team as the operator's commands print it.
type listedTeam struct {
	ID            string    `json:"id"`
	Name          string    `json:"name"`
	Disabled      bool      `json:"disabled"`
	ActiveVersion int       `json:"activeVersion,omitempty"`
	BossesCleared int       `json:"bossesCleared"`
	CreatedAt     time.Time `json:"createdAt"`
	// Leagues has every league that the team has published in. The two fields above are the lowest's.
	Leagues []listedEntry `json:"leagues"`
}

type listedEntry struct {
	League        string `json:"league"`
	ActiveVersion int    `json:"activeVersion"`
	BossesCleared int    `json:"bossesCleared"`
}

func listed(t team.Team) listedTeam {
	lowest := t.In(game.Lowest())
	entries := apitypes.List(t.Leagues(), func(l *game.League) listedEntry {
		return listedEntry{l.Name, t.In(l).ActiveVersion, t.In(l).BossesCleared}
	})
	return listedTeam{t.ID, t.Name, t.Disabled, lowest.ActiveVersion, lowest.BossesCleared, t.CreatedAt, entries}
}

func (t *terminal) teamTable(teams ...team.Team) {
	t.table(t.Lang.T("cli.teams_heading"), apitypes.List(teams, func(one team.Team) []any {
		state := ""
		if one.Disabled {
			state = t.Lang.T("cli.disabled")
		}
		latest := one.LatestLeague()
		return []any{one.ID, one.Name, latest.Name, one.In(latest).ActiveVersion, one.In(latest).BossesCleared, state}
	}))
}

type listTeams struct {
	dataFlags
	jsonFlag
}

func (c listTeams) Run(ctx context.Context, t *terminal) error {
	return c.withOperator(ctx, t, false, func(operator *host.Operator) error {
		teams, err := operator.Teams(ctx)
		if err != nil {
			return err
		}
		return t.result(c.jsonFlag, map[string]any{"teams": apitypes.List(teams, listed)}, func() {
			t.teamTable(teams...)
		})
	})
}

// oneTeam is the arguments of a command about a team that exists.
type oneTeam struct {
	Team string `arg:"" help:"Its name or id."`
	dataFlags
	jsonFlag
}

func (o oneTeam) with(ctx context.Context, t *terminal, job func(*server.Records, team.Team) error) error {
	return o.withDatabase(ctx, t, false, func(records *server.Records) error {
		found, err := records.Operator.Team(ctx, o.Team)
		if err != nil {
			return err
		}
		return job(records, found)
	})
}

// change applies a change, and prints the team as it then is.
func (o oneTeam) change(ctx context.Context, t *terminal, apply func(*host.Operator, team.Team) error) error {
	return o.with(ctx, t, func(records *server.Records, found team.Team) error {
		if err := apply(records.Operator, found); err != nil {
			return err
		}
		changed, err := records.Operator.Team(ctx, found.ID)
		if err != nil {
			return err
		}
		return t.result(o.jsonFlag, listed(changed), func() { t.teamTable(changed) })
	})
}

type resetTeam struct {
	oneTeam
	KeepKey bool `help:"Replace only the password, so that the team's agent carries on."`
}

func (c resetTeam) Run(ctx context.Context, t *terminal) error {
	return c.with(ctx, t, func(records *server.Records, found team.Team) error {
		return records.Operator.Reset(ctx, commandLine, found, c.KeepKey, func(fresh team.Credentials) error {
			if c.KeepKey && !c.JSON {
				fresh.Key = t.Lang.T("host.cards.same_key")
			}
			return t.credentials(c.jsonFlag, fresh)
		})
	})
}

type renameTeam struct {
	oneTeam
	NewName string `arg:""`
}

func (c renameTeam) Run(ctx context.Context, t *terminal) error {
	return c.change(ctx, t, func(operator *host.Operator, found team.Team) error {
		return operator.Rename(ctx, commandLine, found, c.NewName)
	})
}

type disableTeam struct{ oneTeam }

func (c disableTeam) Run(ctx context.Context, t *terminal) error {
	return c.change(ctx, t, func(operator *host.Operator, found team.Team) error {
		left, err := operator.Disable(ctx, commandLine, found)
		for _, name := range left {
			t.aside("tournament.withdrawn.from", "name", name)
		}
		return err
	})
}

type enableTeam struct{ oneTeam }

func (c enableTeam) Run(ctx context.Context, t *terminal) error {
	return c.change(ctx, t, func(operator *host.Operator, found team.Team) error {
		return operator.Enable(ctx, commandLine, found)
	})
}
