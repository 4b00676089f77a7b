package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/team"
)

// onServer sends A's code with the request, so A need not be saved.
func (c compareCommand) onServer(ctx context.Context, t *terminal) error {
	server, err := c.connect(t)
	if err != nil {
		return err
	}
	request := apitypes.CompareRequest{
		League: c.League, Pairs: c.Pairs, Seed: (*apitypes.Seed)(c.Seed), UntilClear: c.UntilClear,
	}
	if request.DrillRequest, _, err = c.request(); err != nil {
		return err
	}
	for _, name := range append([]string{c.B}, c.Vs...) {
		opponent, err := opponentOn(ctx, server, name)
		if err != nil {
			return err
		}
		request.Opponents = append(request.Opponents, opponent)
	}
	request.Baseline, request.Opponents = &request.Opponents[0], request.Opponents[1:]
	a, err := t.loadBot(ctx, c.A)
	if err == nil {
		a, err = a.set(c.Set)
	}
	if err != nil {
		return err
	}
	request.Code = &a.source
	started, err := patiently(ctx, t, time.Minute, func() (apitypes.CompareStarted, error) {
		return server.Compare(ctx, request)
	})
	if refusal, invalid := client.Refused(err, problem.CodeInvalid); invalid {
		t.onStderr().diagnostics(a, refusal.Diagnostics)
	}
	if err != nil {
		return err
	}
	t.aside("comparing.started", "id", started.ID)
	return comparisonCommand{ID: started.ID, Rows: c.Rows, jsonFlag: c.jsonFlag}.await(ctx,
		t, server, a, c.B, c.flags())
}

type comparisonCommand struct {
	ID     string `arg:"" help:"The comparison's id."`
	Rows   bool   `help:"List every match."`
	Cancel bool   `help:"Abandon it, so that another can start."`
	teamFlags
	jsonFlag
}

func (c comparisonCommand) Run(ctx context.Context, t *terminal) error {
	server, err := c.connect(t)
	if err != nil {
		return err
	}
	if !c.Cancel {
		return c.await(ctx, t, server, localBot{path: "A", isDraft: true}, "B", "")
	}
	status, err := server.CancelCompare(ctx, c.ID)
	if err != nil {
		return err
	}
	return t.result(c.jsonFlag, status, func() { t.say("comparing.status." + status.Status) })
}

// await prints the comparison once it is done. drillFlags are needed to play one of its matches again.
func (c comparisonCommand) await(
	ctx context.Context, t *terminal, server *client.Client, a localBot, b, drillFlags string,
) error {
	record := t.newRunningRecord()
	status, err := apitypes.CompareStatus{Status: string(lab.Running)}, error(nil)
	for err == nil && status.Status == string(lab.Running) {
		if so := status.SoFar; so != nil && so.SecondsLeft != nil {
			record.show(status.Progress, so.A, time.Duration(*so.SecondsLeft)*time.Second)
		}
		status, err = client.Get[apitypes.CompareStatus](ctx, server, "/api/agent/compare/"+c.ID,
			"wait", "1", "rows", strconv.FormatBool(c.Rows))
	}
	if record.end(); err != nil {
		return err
	}
	if status.Note != "" {
		t.onStderr().line(status.Note)
	}
	shown := status.Comparison
	if shown == nil {
		return errors.New(t.Lang.T("comparing.status." + status.Status))
	}
	me, err := server.Team(ctx)
	if err != nil {
		return err
	}
	return t.result(c.jsonFlag, shown, func() {
		t.describeForfeits(shown.Forfeits, map[string]localBot{"a": a})
		t.describeComparison(*shown, a.path, b)
		t.describeLosses(*shown, a.path, func(n int) string {
			loss := shown.WorstLosses[n]
			command := fmt.Sprintf("arena simulate %s --seed %s --side %s --league %s",
				nameOn(loss.Opponent, me.ID), loss.Seed, loss.Side, shown.League)
			if a.project != nil {
				command += " --file " + a.path
			}
			return command + drillFlags
		})
	})
}

// nameOn is how a command of the team with this id names an opponent on the server.
func nameOn(opponent apitypes.Contender, teamID string) string {
	switch {
	case opponent.TeamID != teamID:
		return cmp.Or(opponent.Boss, opponent.TeamID)
	case opponent.Version == 0:
		return fmt.Sprintf("draft:%.*s", team.ShortHash, opponent.Hash)
	default:
		return fmt.Sprint("v", opponent.Version)
	}
}
