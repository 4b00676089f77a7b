package public

import (
	"context"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/tournament"
)

// Tournaments lists every tournament.
func (s *Service) Tournaments(ctx context.Context, c caller.Caller, _ apitypes.None) (apitypes.Tournaments, error) {
	all, err := s.tournaments.List(ctx)
	summarise := func(s tournament.Summary) apitypes.TournamentSummary { return summary(c.Reader, s) }
	return apitypes.Tournaments{Tournaments: apitypes.List(all, summarise)}, err
}

func summary(reader apitypes.Reader, s tournament.Summary) apitypes.TournamentSummary {
	return apitypes.TournamentSummary{
		ID: s.ID, Name: s.Name, League: s.League.Name, Format: string(s.Format),
		Status: string(s.Status), Pairs: s.Pairs, Round: s.Round, Rounds: s.Rounds,
		StartsAt: s.StartsAt, URL: reader.BaseURL + "/tournaments/" + s.ID, Sealed: s.Sealed,
	}
}

// Tournament returns a tournament's standings and the ties of one round.
func (s *Service) Tournament(
	ctx context.Context, c caller.Caller, request apitypes.TournamentRequest,
) (apitypes.Tournament, error) {
	t, err := s.tournaments.Get(ctx, request.ID)
	if err != nil {
		return apitypes.Tournament{}, err
	}
	round := t.Round
	if request.Round != nil {
		if round = *request.Round; round < 0 || round > t.Round {
			return apitypes.Tournament{}, problem.OutOfRange("round", 0, t.Round)
		}
	}
	entrant := func(i int) apitypes.Contender { return c.Contender(t.Entrants[i]) }
	out := apitypes.Tournament{
		TournamentSummary: summary(c.Reader, t.Summary), Ties: []apitypes.Tie{},
		Byes: apitypes.List(t.Byes(round), entrant),
	}
	out.Standings = apitypes.List(t.Standings(round), func(s bracket.Standing) apitypes.TournamentStanding {
		return apitypes.TournamentStanding{
			Rank: s.Rank, Contender: entrant(s.Entrant), Seeding: s.Entrant + 1, Points: s.Points,
			Wins: s.Won, Draws: s.Drawn, Losses: s.Lost, Byes: s.Byes,
			GoalsFor: s.GoalsFor, GoalsAgainst: s.GoalsAgainst, TieBreak: s.TieBreak, Withdrawn: t.Withdrawn(s.Entrant),
		}
	})
	legs, err := s.tournaments.Legs(ctx, t, round, 0, len(t.Ties(round)))
	if err != nil {
		return apitypes.Tournament{}, err
	}
	for slot, tie := range t.Ties(round) {
		out.Ties = append(out.Ties, apitypes.Tie{
			A: apitypes.TieSide{
				Contender: entrant(tie.A), Points: tie.PointsA, Goals: tie.GoalsA,
				Won: tie.Winner == tie.A, Forfeits: tie.ForfeitsA, Withdrawn: tie.WithdrewA,
			},
			B: apitypes.TieSide{
				Contender: entrant(tie.B), Points: tie.PointsB, Goals: tie.GoalsB,
				Won: tie.Winner == tie.B, Forfeits: tie.ForfeitsB, Withdrawn: tie.WithdrewB,
			},
			Decided: string(tie.Reason), MatchIDs: apitypes.List(legs[slot], func(leg tournament.Leg) string {
				return leg.MatchID
			}),
		})
	}
	return out, nil
}
