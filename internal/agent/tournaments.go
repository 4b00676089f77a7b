package agent

import (
	"context"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/cup"
	"github.com/football-code-arena/arena/internal/wire"
)

// Tournaments lists every tournament.
func (p *Public) Tournaments(ctx context.Context, c Caller, _ wire.None) (wire.Tournaments, error) {
	all, err := p.cups.List(ctx)
	return wire.Tournaments{Tournaments: wire.List(all, func(s cup.Summary) wire.TournamentSummary { return summary(c.Reader, s) })}, err
}

func summary(reader wire.Reader, s cup.Summary) wire.TournamentSummary {
	return wire.TournamentSummary{
		ID: s.ID, Name: s.Name, Format: string(s.Format), Status: string(s.Status), Pairs: s.Pairs, Round: s.Round, Rounds: s.Rounds,
		StartsAt: s.StartsAt, URL: reader.BaseURL + "/tournaments/" + s.ID,
	}
}

// Tournament returns a tournament's standings and the ties of one round.
func (p *Public) Tournament(ctx context.Context, c Caller, request wire.TournamentRequest) (wire.Tournament, error) {
	t, err := p.cups.Get(ctx, request.ID)
	if err != nil {
		return wire.Tournament{}, err
	}
	round := t.Round
	if request.Round != nil {
		if round = *request.Round; round < 0 || round > t.Round {
			return wire.Tournament{}, outOfRange("round", 0, t.Round)
		}
	}
	entrant := func(i int) wire.Contender { return c.Contender(t.Entrants[i]) }
	out := wire.Tournament{TournamentSummary: summary(c.Reader, t.Summary), Ties: []wire.Tie{}, Byes: wire.List(t.Byes(round), entrant)}
	out.Standings = wire.List(t.Standings(round), func(s bracket.Standing) wire.TournamentStanding {
		return wire.TournamentStanding{
			Rank: s.Rank, Contender: entrant(s.Entrant), Seeding: s.Entrant + 1, Points: s.Points,
			Wins: s.Won, Draws: s.Drawn, Losses: s.Lost, Byes: s.Byes,
			GoalsFor: s.GoalsFor, GoalsAgainst: s.GoalsAgainst, TieBreak: s.TieBreak,
		}
	})
	legs, err := p.cups.Legs(ctx, t, round, 0, len(t.Ties(round)))
	if err != nil {
		return wire.Tournament{}, err
	}
	for slot, tie := range t.Ties(round) {
		out.Ties = append(out.Ties, wire.Tie{
			A:       wire.TieSide{Contender: entrant(tie.A), Points: tie.PointsA, Goals: tie.GoalsA, Won: tie.Winner == tie.A},
			B:       wire.TieSide{Contender: entrant(tie.B), Points: tie.PointsB, Goals: tie.GoalsB, Won: tie.Winner == tie.B},
			Decided: string(tie.Reason), MatchIDs: wire.List(legs[slot], func(leg cup.Leg) string { return leg.MatchID }),
		})
	}
	return out, nil
}
