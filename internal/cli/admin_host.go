package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/server"
)

// commandLine is who the log names for every admin command.
var commandLine host.Actor

type hostCommands struct {
	Create createHost `cmd:"" help:"Create a host, and print its password."`
	List   listHosts  `cmd:"" help:"List every host."`
	Reset  resetHost  `cmd:"" help:"Give a host a new password, and end its logins."`
	Remove removeHost `cmd:"" help:"Delete a host. What it has done stays in the log."`
}

type oneHost struct {
	Name string `arg:""`
	dataFlags
	jsonFlag
}

func (o oneHost) deliver(t *terminal) func(host.Credentials) error {
	return func(c host.Credentials) error {
		return t.result(o.jsonFlag, c, func() { t.say("host.cli.credentials", "name", c.Name, "password", c.Password) })
	}
}

type createHost struct{ oneHost }

func (c createHost) Run(ctx context.Context, t *terminal) error {
	return c.withDatabase(ctx, t, true, func(records *server.Records) error {
		return records.Hosts.Create(ctx, commandLine, c.Name, c.deliver(t))
	})
}

type resetHost struct{ oneHost }

func (c resetHost) Run(ctx context.Context, t *terminal) error {
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		return records.Hosts.Reset(ctx, commandLine, c.Name, c.deliver(t))
	})
}

type removeHost struct{ oneHost }

func (c removeHost) Run(ctx context.Context, t *terminal) error {
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		removed, err := records.Hosts.Remove(ctx, commandLine, c.Name)
		if err != nil {
			return err
		}
		return t.result(c.jsonFlag, removed, func() { t.say("host.did.remove_host", "name", removed.Name) })
	})
}

type listHosts struct {
	dataFlags
	jsonFlag
}

func (c listHosts) Run(ctx context.Context, t *terminal) error {
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		hosts, err := records.Hosts.List(ctx)
		if err != nil {
			return err
		}
		return t.result(c.jsonFlag, map[string]any{"hosts": hosts}, func() {
			t.table(t.Lang.T("host.cli.hosts_heading"), apitypes.List(hosts, func(h host.Host) []any {
				return []any{h.Name, h.CreatedAt.Local().Format(time.DateTime)}
			}))
		})
	})
}

type logCommand struct {
	Limit int `default:"50" placeholder:"N" help:"How many of the latest actions to print (default: ${default})."`
	dataFlags
	jsonFlag
}

// loggedAction has a null host for the command line.
type loggedAction struct {
	At   time.Time `json:"at"`
	Host *string   `json:"host"`
	What string    `json:"what"`
}

func (c logCommand) Run(ctx context.Context, t *terminal) error {
	if err := inRange("--limit", c.Limit, 1, 1_000_000); err != nil {
		return err
	}
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		entries, err := records.Operator.Entries(ctx, "", 0, c.Limit)
		if err != nil {
			return err
		}
		actions := apitypes.List(entries, func(e host.Entry) loggedAction {
			action := loggedAction{At: e.At, What: e.What.In(t.Lang)}
			if e.Host != "" {
				action.Host = &e.Host
			}
			return action
		})
		return t.result(c.jsonFlag, map[string]any{"actions": actions}, func() {
			t.table(t.Lang.T("host.cli.log_heading"), apitypes.List(entries, func(e host.Entry) []any {
				who := cmp.Or(e.Host, t.Lang.T("host.log.command_line"))
				return []any{e.At.Local().Format(time.DateTime), who, e.What.In(t.Lang)}
			}))
		})
	})
}
