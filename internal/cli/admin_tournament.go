package cli

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/tournament"
)

type tournamentCommands struct {
	Create createTournament `cmd:"" help:"Start a tournament of every team's active version, now or at a set time."`
	List   listTournaments  `cmd:"" help:"List every tournament."`
	Show   showTournament   `cmd:"" help:"Print a tournament's standings."`
	Cancel cancelTournament `cmd:"" help:"Stop a tournament. The matches that it has played stay."`
	Export exportTournament `cmd:"" help:"Print the standings or the matches as CSV, or write the entrants' code as a zip."`
}

type createTournament struct {
	Name   string `arg:""`
	Format string `required:"" enum:"round-robin,swiss,knockout" help:"round-robin, swiss or knockout."`
	At     string `placeholder:"TIME" help:"When to start, as 14:30, '2030-05-01 14:30' or RFC 3339. Versions freeze then."`
	Pairs  int    `placeholder:"N" help:"Pairs of matches in each tie (default: 1, or 3 in a knockout)."`
	Rounds int    `placeholder:"N" help:"Rounds of a Swiss (default: one more than a knockout would take)."`
	leagueFlag
	dataFlags
	jsonFlag
}

func (c createTournament) Run(ctx context.Context, t *terminal) error {
	rules, err := c.rules()
	if err != nil {
		return err
	}
	at, err := parseTime(c.At, time.Now())
	if err != nil {
		return err
	}
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		id, err := records.Organiser.Create(ctx, tournament.Plan{
			Name: c.Name, League: rules, Format: bracket.Format(c.Format), Pairs: c.Pairs, Rounds: c.Rounds, At: at,
		})
		if err != nil {
			return err
		}
		created, err := records.Public.Tournament(ctx, caller.Caller{Reader: t.Reader}, apitypes.TournamentRequest{ID: id})
		if err != nil {
			return err
		}
		return t.result(c.jsonFlag, created, func() {
			t.tournamentTable(created.TournamentSummary)
			t.line("")
			t.say("tournament.created."+created.Status, "teams", len(created.Standings))
		})
	})
}

// parseTime reads a time in now's zone, unless it has its own. A bare clock time is today's, and "" is the zero time.
func parseTime(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, candidate := range []string{text, now.Format("2006-01-02 ") + text} {
		for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02 15:04", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
			if at, err := time.ParseInLocation(layout, candidate, now.Location()); err == nil {
				return at, nil
			}
		}
	}
	return time.Time{}, problem.New(problem.BadRequest, "cli.bad_time", "time", problem.Excerpt(text))
}

func (t *terminal) tournamentTable(all ...apitypes.TournamentSummary) {
	t.table(t.Lang.T("cli.tournaments_heading"), apitypes.List(all, func(s apitypes.TournamentSummary) []any {
		return []any{
			s.Name, s.League, t.Lang.T("tournament.format." + s.Format), t.Lang.T("tournament.status." + s.Status), fmt.Sprintf("%d/%d", s.Round, s.Rounds),
			s.StartsAt.Local().Format("2006-01-02 15:04 MST"), s.URL,
		}
	}))
}

func (t *terminal) showTournament(ctx context.Context, records *server.Records, flag jsonFlag, request apitypes.TournamentRequest) error {
	shown, err := records.Public.Tournament(ctx, caller.Caller{Reader: t.Reader}, request)
	if err != nil {
		return err
	}
	return t.result(flag, shown, func() {
		t.tournamentTable(shown.TournamentSummary)
		if len(shown.Standings) == 0 {
			return
		}
		t.line("")
		t.table(t.Lang.T("cli.standings_heading"), apitypes.List(shown.Standings, func(s apitypes.TournamentStanding) []any {
			if s.Withdrawn {
				s.Name = t.Lang.T("tournament.withdrawn.name", "name", s.Name)
			}
			return []any{s.Rank, s.Name, s.Points, s.Wins, s.Draws, s.Losses, fmt.Sprintf("%d-%d", s.GoalsFor, s.GoalsAgainst), s.TieBreak}
		}))
	})
}

type listTournaments struct {
	dataFlags
	jsonFlag
}

func (c listTournaments) Run(ctx context.Context, t *terminal) error {
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		all, err := records.Public.Tournaments(ctx, caller.Caller{Reader: t.Reader}, apitypes.None{})
		if err != nil {
			return err
		}
		return t.result(c.jsonFlag, all, func() { t.tournamentTable(all.Tournaments...) })
	})
}

// oneTournament is the arguments of a command about a tournament that exists.
type oneTournament struct {
	Tournament string `arg:"" help:"Its name or id."`
	dataFlags
}

func (o oneTournament) with(ctx context.Context, t *terminal, job func(records *server.Records, id string) error) error {
	return o.withDatabase(ctx, t, false, func(records *server.Records) error {
		found, err := records.Tournaments.Find(ctx, o.Tournament)
		if err != nil {
			return err
		}
		return job(records, found.ID)
	})
}

type showTournament struct {
	oneTournament
	Round *int `placeholder:"N" help:"As it stood after this round."`
	jsonFlag
}

func (c showTournament) Run(ctx context.Context, t *terminal) error {
	return c.with(ctx, t, func(records *server.Records, id string) error {
		return t.showTournament(ctx, records, c.jsonFlag, apitypes.TournamentRequest{ID: id, Round: c.Round})
	})
}

type cancelTournament struct {
	oneTournament
	jsonFlag
}

func (c cancelTournament) Run(ctx context.Context, t *terminal) error {
	return c.with(ctx, t, func(records *server.Records, id string) error {
		if err := records.Organiser.Cancel(ctx, id); err != nil {
			return err
		}
		return t.showTournament(ctx, records, c.jsonFlag, apitypes.TournamentRequest{ID: id})
	})
}

type exportTournament struct {
	oneTournament
	Matches bool   `xor:"what" help:"A row for each match, instead of the standings."`
	Sources bool   `xor:"what" help:"A zip of the entrants' code, instead of the standings. Needs --out."`
	Out     string `short:"o" placeholder:"FILE" help:"Write to this new file instead of printing."`
}

func (c exportTournament) Run(ctx context.Context, t *terminal) error {
	if c.Sources && c.Out == "" && isTerminal(t.out) {
		return problem.New(problem.BadRequest, "cli.zip_needs_file")
	}
	return c.with(ctx, t, func(records *server.Records, id string) error {
		tournaments := records.Tournaments
		found, err := tournaments.Get(ctx, id)
		if err != nil {
			return err
		}
		if found.Round == 0 {
			return problem.New(problem.Conflict, "tournament.not_started", "name", found.Name)
		}
		if found.Status != tournament.Finished && !c.Sources {
			fmt.Fprintln(t.err, t.Lang.T("tournament.unfinished."+string(found.Status), "name", found.Name, "finished", found.FinishedRounds(), "rounds", found.Rounds))
		}
		var exported bytes.Buffer
		switch {
		case c.Matches:
			err = tournaments.WriteMatches(ctx, found, &exported)
		case c.Sources:
			err = tournaments.WriteSources(ctx, found, &exported)
		default:
			err = found.WriteStandings(&exported)
		}
		if err != nil {
			return err
		}
		if c.Out != "" {
			return writeNewFile(c.Out, exported.Bytes(), 0o666)
		}
		_, err = exported.WriteTo(t.out)
		return err
	})
}
