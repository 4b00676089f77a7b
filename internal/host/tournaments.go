package host

import (
	"bytes"
	"context"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/tournament"
)

// Tournaments returns every tournament as it really stands, sealed or not, latest first.
func (o *Operator) Tournaments(ctx context.Context) ([]tournament.Summary, error) {
	return o.results.List(ctx)
}

// Tournament returns the tournament with this id or name, with its sealed rounds.
func (o *Operator) Tournament(ctx context.Context, idOrName string) (*tournament.Tournament, error) {
	found, err := o.results.Find(ctx, idOrName)
	if err != nil {
		return nil, err
	}
	return o.results.Get(ctx, found.ID)
}

// Candidates lists the teams that could be chosen for a tournament in a league, in the order that they would be seeded.
func (o *Operator) Candidates(ctx context.Context, league *game.League) ([]tournament.Candidate, error) {
	return o.organiser.Candidates(ctx, league)
}

// Forecast says whom a plan would enter now, and how long so many workers would take to play it.
func (o *Operator) Forecast(ctx context.Context, plan tournament.Plan, workers int) (tournament.Forecast, error) {
	return o.organiser.Forecast(ctx, plan, workers)
}

// ForecastOf is Forecast for a tournament that has yet to start.
func (o *Operator) ForecastOf(ctx context.Context, t tournament.Summary, workers int) (tournament.Forecast, error) {
	plan, err := o.organiser.PlanOf(ctx, t)
	if err != nil {
		return tournament.Forecast{}, err
	}
	return o.Forecast(ctx, plan, workers)
}

// LeftOut lists the teams that a tournament which has started was open to, and did not enter.
func (o *Operator) LeftOut(ctx context.Context, t *tournament.Tournament) ([]tournament.Candidate, error) {
	return o.organiser.LeftOut(ctx, t)
}

// logsAbout puts an action on a tournament in the log. The message gets the tournament's name.
func (by Actor) logsAbout(ctx context.Context, what locale.Message) tournament.Sequel {
	return func(t tournament.Summary) store.Change {
		args := []any{"name", t.Name}
		for name, value := range what.Args {
			args = append(args, name, value)
		}
		return by.logs(ctx, t.ID, locale.M(what.ID, args...))
	}
}

// CreateTournament returns the new tournament's id, or for a repeated form the id of the one that it made before.
func (o *Operator) CreateTournament(ctx context.Context, by Actor, plan tournament.Plan) (id string, err error) {
	what := locale.M("tournament.did.create")
	if plan.Sealed {
		what = locale.M("tournament.did.create_sealed")
	}
	err = o.once(ctx, by, func() (err error) {
		id, err = o.organiser.Create(ctx, plan, by.logsAbout(ctx, what))
		return err
	})
	if err == nil && by.Ticket != "" {
		id, _, err = o.done(ctx, by)
	}
	return id, err
}

// CancelTournament stops a tournament. The matches that it has played stay, and sealed ones stay sealed.
func (o *Operator) CancelTournament(ctx context.Context, by Actor, id string) error {
	return o.once(ctx, by, func() error {
		return o.organiser.Cancel(ctx, id, by.logsAbout(ctx, locale.M("tournament.did.cancel")))
	})
}

// Reveal makes a sealed tournament public up to a round. Since it names the round, a repeat reveals no more.
func (o *Operator) Reveal(ctx context.Context, by Actor, id string, round int) error {
	return o.once(ctx, by, func() error {
		return o.organiser.Reveal(ctx, id, round, by.logsAbout(ctx, locale.M("tournament.did.reveal", "round", round)))
	})
}

// Export is something that can be taken out of a tournament. Its value names the file.
type Export string

// The exports.
const (
	Standings Export = "standings.csv"
	Matches   Export = "matches.csv"
	Sources   Export = "sources.zip"
)

// ExportTournament returns a file, sealed rounds included. Each one is logged, and Sources holds the entrants' code.
func (o *Operator) ExportTournament(
	ctx context.Context, by Actor, t *tournament.Tournament, what Export,
) ([]byte, error) {
	if t.Round == 0 {
		return nil, problem.New(problem.Conflict, "tournament.not_started", "name", t.Name)
	}
	var file bytes.Buffer
	var did locale.Message
	var err error
	switch what {
	case Standings:
		did, err = locale.M("tournament.did.export_standings", "name", t.Name), t.WriteStandings(&file)
	case Matches:
		did, err = locale.M("tournament.did.export_matches", "name", t.Name), o.results.WriteMatches(ctx, t, &file)
	case Sources:
		did, err = locale.M("tournament.did.export_sources", "name", t.Name), o.results.WriteSources(ctx, t, &file)
	default:
		err = problem.New(problem.BadRequest, "site.bad_field", "field", "file")
	}
	if err == nil {
		err = o.note(ctx, Actor{Name: by.Name}, t.ID, did)
	}
	if err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}
