package host

import (
	"context"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
)

// OpenCode logs that a host reads a team's version, or its current draft if version is 0. It returns the id that Code
// takes, which is the only way to the code.
func (o *Operator) OpenCode(ctx context.Context, by Actor, t team.Team, version int) (string, error) {
	what := locale.M("host.did.read_draft", "team", t.Name, "hash", t.DraftHash)
	if version != 0 {
		published, err := o.teams.Version(ctx, t.ID, version)
		if err != nil {
			return "", err
		}
		what = locale.M("host.did.read_version", "team", t.Name, "hash", published.Hash, "number", version)
	}
	by = by.withTicket()
	return by.Ticket, o.note(ctx, by, t.ID, what)
}

// Reading is the code that an entry in the log says was read.
type Reading struct {
	Team team.Team
	// Version is 0 for a draft.
	Version int
	team.Draft
}

// Code returns what this host opened, and not what the team has saved since.
func (o *Operator) Code(ctx context.Context, by Actor, actionID string) (Reading, error) {
	notOpened := problem.New(problem.NotFound, "host.no_code")
	row, err := o.db.HostAction(ctx, actionID)
	if store.IsMissing(err) {
		return Reading{}, notOpened
	} else if err != nil {
		return Reading{}, err
	}
	entry, err := entryFromRow(row)
	if err != nil {
		return Reading{}, err
	}
	if entry.Host != by.Name || !strings.HasPrefix(entry.What.ID, "host.did.read_") {
		return Reading{}, notOpened
	}
	var reading Reading
	reading.Version, _ = strconv.Atoi(entry.What.Args["number"]) // a draft has none
	if reading.Team, err = o.Team(ctx, entry.Subject); err == nil {
		reading.Draft, err = o.teams.Code(ctx, entry.Subject, entry.What.Args["hash"])
	}
	if problem.Has(err, problem.NotFound) {
		return Reading{}, notOpened
	}
	return reading, err
}
