package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/spreadsheet"
	"github.com/football-code-arena/arena/internal/team"
)

type importTeams struct {
	Roster          string `arg:"" help:"An .xlsx or CSV file with a column called name, team or 队名."`
	Out             string `short:"o" placeholder:"FILE" help:"Write the names, passwords and keys to this new file instead of printing them."`
	SkipExisting    bool   `help:"Leave the teams that exist as they are, and create the others."`
	KeepCredentials bool   `help:"Use the roster's password and key columns, as when moving to another server."`
	Encoding        string `placeholder:"NAME" help:"For a file that is not UTF-8 or UTF-16: gbk reads what Chinese Excel saves."`
	dataFlags
	jsonFlag
}

func (c importTeams) Run(ctx context.Context, t *terminal) error {
	roster, err := c.read()
	if refusal, ok := errors.AsType[*spreadsheet.Error](err); ok {
		return c.refuse(t, refusal.Message.In(t.Lang))
	}
	if err != nil {
		return err
	}
	if fault := secretsFault(t, roster); c.KeepCredentials && fault != "" {
		return c.refuse(t, fault)
	}
	batch := team.Batch{SkipExisting: c.SkipExisting}
	batch.Teams = apitypes.List(roster.Teams, func(row spreadsheet.Row) team.Credentials {
		if c.KeepCredentials {
			return team.Credentials{Name: row.Name, Password: row.Password, Key: row.Key}
		}
		return team.Credentials{Name: row.Name}
	})
	return c.withOperator(ctx, t, true, func(operator *host.Operator) error {
		created, written := 0, false
		err := operator.Enrol(ctx, commandLine, batch, func(teams []team.Credentials) (err error) {
			created = len(teams)
			written, err = c.deliver(t, teams)
			return err
		})
		if err == nil {
			c.report(t.onStderr(), roster, created)
			return nil
		}
		if written {
			err = errors.Join(err, os.Remove(c.Out)) // its passwords open nothing
		}
		return c.explain(t, roster, err)
	})
}

func (c importTeams) read() (spreadsheet.Roster, error) {
	file, err := os.Open(c.Roster)
	if err != nil {
		return spreadsheet.Roster{}, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, spreadsheet.MaxRosterBytes+1))
	if err != nil {
		return spreadsheet.Roster{}, err
	}
	return spreadsheet.ReadRoster(raw, c.Encoding)
}

// secretsFault says why a roster's secrets cannot be kept, if they cannot.
func secretsFault(t *terminal, roster spreadsheet.Roster) string {
	headings := map[spreadsheet.Secret]string{}
	for _, column := range roster.Columns {
		if first := headings[column.Holds]; first != "" {
			return t.Lang.T("roster.two_secrets", "first", first, "second", column.Heading)
		}
		if column.Holds != 0 {
			headings[column.Holds] = column.Heading
		}
	}
	if len(headings) == 0 {
		return t.Lang.T("roster.no_secrets")
	}
	return ""
}

// deliver hands over the teams' secrets, and reports whether it has made the file.
func (c importTeams) deliver(t *terminal, teams []team.Credentials) (written bool, err error) {
	var sheet bytes.Buffer
	rows := apitypes.List(teams, func(c team.Credentials) []string { return []string{c.Name, c.Password, c.Key} })
	if err := spreadsheet.Write(&sheet, append([][]string{{"name", "password", "key"}}, rows...)); err != nil {
		return false, err
	}
	if written = c.Out != "" && len(teams) > 0; written {
		if err := writeNewFile(c.Out, sheet.Bytes(), 0o600); err != nil {
			return false, err
		}
	}
	return written, t.result(c.jsonFlag, teams, func() {
		if c.Out == "" {
			fmt.Fprint(t.out, sheet.String())
		}
	})
}

func (c importTeams) report(t *terminal, roster spreadsheet.Roster, created int) {
	if c.Out != "" && created > 0 {
		t.say("roster.written", "count", created, "file", c.Out)
	}
	if skipped := len(roster.Teams) - created; skipped > 0 {
		t.say("roster.skipped", "count", skipped)
	}
	if len(roster.OtherSheets) > 0 {
		t.say("host.preview.other_sheets", "sheets", strings.Join(roster.OtherSheets, ", "))
	}
	isSecret := func(column spreadsheet.Column) bool { return column.Holds != 0 }
	ignored := roster.Columns
	if c.KeepCredentials {
		ignored = slices.DeleteFunc(ignored, isSecret)
	}
	if len(ignored) == 0 || created == 0 {
		return
	}
	headings := apitypes.List(ignored, func(column spreadsheet.Column) string {
		return problem.Excerpt(column.Heading)
	})
	if t.say("roster.ignored", "columns", strings.Join(headings, ", ")); slices.ContainsFunc(ignored, isSecret) {
		t.say("roster.ignored_secrets")
	}
}

// explain names the row that a refusal is about, and says that nothing was created.
func (c importTeams) explain(t *terminal, roster spreadsheet.Roster, err error) error {
	fault, inRow := errors.AsType[*team.BatchError](err)
	refusal, explained := errors.AsType[*problem.Error](err)
	if !inRow || !explained {
		t.fail(err)
		t.onStderr().say("cli.nothing_imported")
		return errReported
	}
	row := roster.Teams[fault.Index]
	cause := t.Lang.T("cli.row_refused", "row", row.Number, "cause", refusal.Message.In(t.Lang))
	if fault.SameAs >= 0 {
		cause = t.Lang.T("cli.row_repeats", "row", row.Number, "name", row.Name,
			"earlier", roster.Teams[fault.SameAs].Number)
	} else if fault.ExistingID != "" {
		cause += "\n" + t.Lang.T("roster.try_skipping")
	}
	return c.refuse(t, cause)
}

func (c importTeams) refuse(t *terminal, cause string) error {
	return fmt.Errorf("%s: %s\n%s", c.Roster, cause, t.Lang.T("cli.nothing_imported"))
}
