package cli

import (
	"context"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/settings"
)

type settingsCommand struct {
	Name            *string `placeholder:"NAME" help:"The arena's name. An empty one gives it the product's."`
	Notice          *string `placeholder:"TEXT" help:"A notice on every page. An empty one removes it."`
	Signup          *string `enum:"open,code,closed" placeholder:"MODE" help:"open, code or closed."`
	JoinCode        *string `placeholder:"CODE" help:"What people must know to sign up. It implies --signup code."`
	TeamSimulations *bool   `negatable:"" help:"Let a team simulate against another team's active version."`
	Freeze          string  `placeholder:"TIME" help:"Stop publishing and roll-backs: now, at 14:30 or '2030-05-01 14:30', or off."`
	dataFlags
	jsonFlag
}

func (c settingsCommand) edit() (host.Edit, error) {
	edit := host.Edit{
		Name: c.Name, Notice: c.Notice, SignUp: (*settings.SignUp)(c.Signup), JoinCode: c.JoinCode,
		TeamSimulations: c.TeamSimulations,
	}
	if c.JoinCode != nil && c.Signup == nil {
		edit.SignUp = new(settings.SignUpByCode)
	}
	switch c.Freeze {
	case "":
	case "off":
		edit.FreezeAt = new(time.Time)
	case "now":
		edit.FreezeAt = new(time.Now())
	default:
		at, err := parseTime(c.Freeze, time.Now())
		edit.FreezeAt = &at
		return edit, err
	}
	return edit, nil
}

func (c settingsCommand) Run(ctx context.Context, t *terminal) error {
	edit, err := c.edit()
	if err != nil {
		return err
	}
	return c.withOperator(ctx, t, false, func(operator *host.Operator) error {
		if err := operator.Configure(ctx, commandLine, edit); err != nil {
			return err
		}
		now, err := operator.Settings(ctx)
		if err != nil {
			return err
		}
		return t.result(c.jsonFlag, now, func() {
			freeze := "off"
			if !now.FreezeAt.IsZero() {
				freeze = now.FreezeAt.Local().Format(time.DateTime)
			}
			t.table(t.Lang.T("host.cli.settings_heading"), [][]any{
				{"--name", now.Name}, {"--notice", strings.ReplaceAll(now.Notice, "\n", " ")}, {"--signup", now.SignUp},
				{"--join-code", now.JoinCode}, {"--team-simulations", now.TeamSimulations}, {"--freeze", freeze},
			})
			t.say("host.cli.flags_win")
		})
	})
}
