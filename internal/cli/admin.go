package cli

import (
	"context"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
)

type adminCommand struct {
	Host       hostCommands       `cmd:"" help:"Create, list, reset and remove the accounts that open the pages under /host."`
	Team       teamCommands       `cmd:"" help:"Create, import, list, reset, rename and disable teams."`
	Tournament tournamentCommands `cmd:"" help:"Create, list, show, reveal, cancel and export tournaments."`
	Settings   settingsCommand    `cmd:"" help:"Print or change the arena's name, notice, sign-up and publishing freeze."`
	Log        logCommand         `cmd:"" help:"Print what hosts have done, on the site and here."`
	Backup     backupCommand      `cmd:"" help:"Copy the SQLite database to a new file, even while the server runs."`
	Restore    restoreCommand     `cmd:"" help:"Put a backup into an empty data folder."`
	Copy       copyCommand        `cmd:"" help:"Move a whole arena from SQLite to PostgreSQL, or back."`
}

type backupFile struct {
	File string `arg:""`
	dataFlags
	jsonFlag
}

// copy runs a backup or a restore, and then says done.
func (b backupFile) copy(t *terminal, done string, run func() error) error {
	if b.DB != "" {
		return problem.New(problem.BadRequest, "cli.postgres_backup")
	}
	if err := run(); err != nil {
		return err
	}
	return t.result(b.jsonFlag, map[string]string{"file": b.File, "data": b.Data}, func() {
		t.say(done, "file", b.File, "dir", b.Data)
	})
}

type backupCommand struct{ backupFile }

func (c backupCommand) Run(ctx context.Context, t *terminal) error {
	return c.copy(t, "cli.backed_up", func() error {
		err := store.Backup(ctx, c.Data, c.File)
		// A backup is wanted most before an upgrade and on a full disk, so its entry must neither migrate nor fail it.
		if err == nil && store.IsCurrent(ctx, c.Data) {
			note := func(operator *host.Operator) error { return operator.NoteBackup(ctx, commandLine) }
			if unlogged := c.withOperator(ctx, t, false, note); unlogged != nil {
				t.onStderr().say("host.cli.not_logged", "cause", unlogged)
			}
		}
		return err
	})
}

type restoreCommand struct{ backupFile }

func (c restoreCommand) Run(ctx context.Context, t *terminal) error {
	return c.copy(t, "cli.restored", func() error { return store.Restore(ctx, c.File, c.Data) })
}
