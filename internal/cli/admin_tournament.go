package cli

import (
	"context"
	"fmt"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/tournament"
)

type tournamentCommands struct {
	Create createTournament `cmd:"" help:"Start a tournament of the teams' active versions, now or at a set time."`
	List   listTournaments  `cmd:"" help:"List every tournament."`
	Show   showTournament   `cmd:"" help:"Print a tournament's standings."`
	Reveal revealTournament `cmd:"" help:"Make the next round of a sealed tournament public."`
	Cancel cancelTournament `cmd:"" help:"Stop a tournament. The matches that it has played stay."`
	Export exportTournament `cmd:"" help:"Print the standings or the matches as CSV, or write the entrants' code as a zip."`
}

func (t *terminal) tournamentTable(all ...apitypes.TournamentSummary) {
	t.table(t.Lang.T("cli.tournaments_heading"), apitypes.List(all, func(s apitypes.TournamentSummary) []any {
		status := t.Lang.T("tournament.status." + s.Status)
		if s.Sealed {
			status = t.Lang.T("tournament.cli.sealed", "status", status)
		}
		return []any{
			s.Name, s.League, t.Lang.T("tournament.format." + s.Format),
			status, fmt.Sprintf("%d/%d", s.Round, s.Rounds),
			s.StartsAt.Local().Format("2006-01-02 15:04 MST"), s.URL,
		}
	}))
}

func (t *terminal) showTournament(
	ctx context.Context, records *server.Records, flag jsonFlag, request apitypes.TournamentRequest,
) error {
	shown, err := records.Unsealed.Tournament(ctx, caller.Caller{Reader: t.Reader}, request)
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
			return []any{
				s.Rank, s.Name, s.Points, s.Wins, s.Draws, s.Losses,
				fmt.Sprintf("%d-%d", s.GoalsFor, s.GoalsAgainst), s.TieBreak,
			}
		}))
	})
}

type listTournaments struct {
	dataFlags
	jsonFlag
}

func (c listTournaments) Run(ctx context.Context, t *terminal) error {
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		all, err := records.Unsealed.Tournaments(ctx, caller.Caller{Reader: t.Reader}, apitypes.None{})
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

type tournamentJob func(*server.Records, *tournament.Tournament) error

func (o oneTournament) with(ctx context.Context, t *terminal, job tournamentJob) error {
	return o.withDatabase(ctx, t, false, func(records *server.Records) error {
		found, err := records.Operator.Tournament(ctx, o.Tournament)
		if err != nil {
			return err
		}
		return job(records, found)
	})
}

type showTournament struct {
	oneTournament
	Round *int `placeholder:"N" help:"As it stood after this round."`
	jsonFlag
}

func (c showTournament) Run(ctx context.Context, t *terminal) error {
	return c.with(ctx, t, func(records *server.Records, found *tournament.Tournament) error {
		if found.Sealed && found.Round > 0 {
			t.aside("tournament.cli.revealed", "revealed", found.Revealed, "rounds", found.Rounds)
		}
		return t.showTournament(ctx, records, c.jsonFlag, apitypes.TournamentRequest{ID: found.ID, Round: c.Round})
	})
}

type revealTournament struct {
	oneTournament
	Round *int `xor:"rounds" placeholder:"N" help:"Reveal every round up to this one."`
	All   bool `xor:"rounds" help:"Reveal every round that has been played."`
	jsonFlag
}

func (c revealTournament) Run(ctx context.Context, t *terminal) error {
	return c.with(ctx, t, func(records *server.Records, found *tournament.Tournament) error {
		round := found.Revealed + 1
		if c.Round != nil {
			round = *c.Round
		} else if c.All {
			round = max(1, found.Revealable())
		}
		if round < 1 {
			return problem.OutOfRange("--round", 1, max(1, found.Rounds))
		}
		if err := records.Operator.Reveal(ctx, commandLine, found.ID, round); err != nil {
			return err
		}
		public, err := records.Public.Tournament(ctx, caller.Caller{Reader: t.Reader},
			apitypes.TournamentRequest{ID: found.ID})
		if err != nil {
			return err
		}
		return t.result(c.jsonFlag, public, func() {
			if public.Sealed {
				t.say("tournament.cli.revealed", "revealed", public.Round, "rounds", public.Rounds)
			} else {
				t.say("tournament.cli.all_public", "name", public.Name)
			}
		})
	})
}

type cancelTournament struct {
	oneTournament
	jsonFlag
}

func (c cancelTournament) Run(ctx context.Context, t *terminal) error {
	return c.with(ctx, t, func(records *server.Records, found *tournament.Tournament) error {
		if err := records.Operator.CancelTournament(ctx, commandLine, found.ID); err != nil {
			return err
		}
		return t.showTournament(ctx, records, c.jsonFlag, apitypes.TournamentRequest{ID: found.ID})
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
	return c.with(ctx, t, func(records *server.Records, found *tournament.Tournament) error {
		what := host.Standings
		if c.Matches {
			what = host.Matches
		} else if c.Sources {
			what = host.Sources
		}
		exported, err := records.Operator.ExportTournament(ctx, commandLine, found, what)
		if err != nil {
			return err
		}
		if found.Status != tournament.Finished && !c.Sources {
			t.aside("tournament.unfinished."+string(found.Status),
				"name", found.Name, "finished", found.FinishedRounds(), "rounds", found.Rounds)
		}
		if c.Out != "" {
			return writeNewFile(c.Out, exported, 0o666)
		}
		_, err = t.out.Write(exported)
		return err
	})
}
