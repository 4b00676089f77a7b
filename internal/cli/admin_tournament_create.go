package cli

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/tournament"
)

type createTournament struct {
	Name    string   `arg:""`
	Format  string   `required:"" enum:"round-robin,swiss,knockout" help:"round-robin, swiss or knockout."`
	At      string   `placeholder:"TIME" help:"When to start, as 14:30, '2030-05-01 14:30' or RFC 3339. Versions freeze then."`
	Pairs   int      `placeholder:"N" help:"Pairs of matches in each tie (default: 1, or 3 in a knockout)."`
	Rounds  int      `placeholder:"N" help:"Rounds of a Swiss (default: one more than a knockout would take)."`
	Team    []string `sep:"none" placeholder:"NAME" help:"Enter only this team, and the others that are named so (default: all)."`
	Sealed  bool     `help:"Show nobody a round until the host reveals it."`
	DryRun  bool     `help:"Create nothing. Say who would be entered, and how long it would take."`
	Workers int      `default:"${cores}" placeholder:"N" help:"The workers to estimate for (default: one for each core here)."`
	leagueFlag
	dataFlags
	jsonFlag
}

// forecast is a tournament.Forecast as the command prints it. The last three are 0 if it could not start now.
type forecast struct {
	Entrants    []string `json:"entrants"`
	Unpublished []string `json:"unpublished"`
	Rounds      int      `json:"rounds"`
	Matches     int      `json:"matches"`
	Seconds     float64  `json:"seconds"`
}

func (c createTournament) Run(ctx context.Context, t *terminal) error {
	if err := inRange("--workers", c.Workers, 1, maxWorkers); err != nil {
		return err
	}
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		plan, err := c.plan(ctx, records.Operator)
		if err != nil {
			return err
		}
		ahead, err := records.Operator.Forecast(ctx, plan, c.Workers)
		if err != nil {
			return err
		}
		printed := forecast{
			Entrants: candidateNames(ahead.Entrants), Unpublished: candidateNames(ahead.Unpublished),
			Rounds: ahead.Rounds, Matches: ahead.Matches, Seconds: math.Round(10*ahead.Duration.Seconds()) / 10,
		}
		if c.DryRun && problem.Has(ahead.Refusal, problem.BadRequest) {
			return ahead.Refusal
		} else if c.DryRun {
			return t.result(c.jsonFlag, printed, func() { t.forecast(ahead) })
		}

		id, err := records.Operator.CreateTournament(ctx, commandLine, plan)
		if err != nil {
			return err
		}
		created, err := records.Unsealed.Tournament(ctx, caller.Caller{Reader: t.Reader},
			apitypes.TournamentRequest{ID: id})
		if err != nil {
			return err
		}
		return t.result(c.jsonFlag, struct {
			apitypes.Tournament
			Forecast forecast `json:"forecast"`
		}{created, printed}, func() {
			t.tournamentTable(created.TournamentSummary)
			t.line("")
			t.say("tournament.created."+created.Status, "teams", len(created.Standings))
			if t.forecast(ahead); created.Sealed {
				t.say("tournament.cli.how_to_reveal", "id", id)
			}
		})
	})
}

func (c createTournament) plan(ctx context.Context, operator *host.Operator) (plan tournament.Plan, err error) {
	plan = tournament.Plan{
		Name: c.Name, Format: bracket.Format(c.Format), Pairs: c.Pairs, Rounds: c.Rounds, Sealed: c.Sealed,
	}
	if plan.League, err = c.rules(); err != nil {
		return plan, err
	}
	for _, name := range c.Team {
		chosen, err := operator.Team(ctx, name)
		if err != nil {
			return plan, err
		}
		if chosen.Disabled {
			return plan, problem.New(problem.Conflict, "tournament.disabled_team", "name", chosen.Name)
		}
		plan.Teams = append(plan.Teams, chosen.ID)
	}
	plan.At, err = parseTime(c.At, time.Now())
	return plan, err
}

func candidateNames(teams []tournament.Candidate) []string {
	return apitypes.List(teams, func(team tournament.Candidate) string { return team.Name })
}

func (t *terminal) forecast(f tournament.Forecast) {
	if f.Refusal != nil {
		t.say("tournament.forecast.cannot_start", "teams", len(f.Entrants), "limit", tournament.MaxRoundRobin)
	} else {
		t.say("tournament.cli.forecast", "teams", len(f.Entrants), "rounds", f.Rounds, "matches", f.Matches,
			"time", f.About().In(t.Lang), "workers", f.Workers)
	}
	if f.Unmeasured > 0 {
		t.say("tournament.forecast.unmeasured", "count", f.Unmeasured)
	}
	if len(f.Unpublished) > 0 {
		t.say("tournament.cli.unpublished", "count", len(f.Unpublished),
			"names", strings.Join(candidateNames(f.Unpublished), ", "))
	}
}

// parseTime reads a time in now's zone, unless it has its own. A bare clock time is today's, and "" is the zero time.
func parseTime(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	layouts := []string{time.RFC3339, time.DateTime, "2006-01-02 15:04", "2006-01-02T15:04:05", "2006-01-02T15:04"}
	for _, candidate := range []string{text, now.Format("2006-01-02 ") + text} {
		for _, layout := range layouts {
			if at, err := time.ParseInLocation(layout, candidate, now.Location()); err == nil {
				return at, nil
			}
		}
	}
	return time.Time{}, problem.New(problem.BadRequest, "cli.bad_time", "time", problem.Excerpt(text))
}
