package tournament

import (
	"context"

	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Tournament is a tournament with all its results so far. Everywhere in it, an entrant is an index into Entrants.
type Tournament struct {
	Summary
	// Entrants are the frozen versions, top seed first.
	Entrants []archive.Bot

	versionIDs []int64
	rounds     []round
	// withdrawnIn has the round in which an entrant withdrew. leaving are the disabled ones who have yet to.
	withdrawnIn map[int]int
	leaving     []int
}

type round struct {
	ties []Tie
	byes []int
}

// Tie is a meeting of two entrants. Its points and goals are those of the matches Played so far.
type Tie struct {
	bracket.Tie
	bracket.Decision
	Played int
	// ForfeitsA and ForfeitsB count the matches that each forfeited. Only Results.Get fills them in.
	ForfeitsA, ForfeitsB int
	// SeriesID finds its matches in the archive. It is "" if a side had withdrawn before the round.
	SeriesID string
}

// Get returns a tournament by its id.
func (r *Results) Get(ctx context.Context, id string) (*Tournament, error) {
	row, err := r.db.Tournament(ctx, id)
	if store.IsMissing(err) {
		return nil, unknown(id)
	}
	if err != nil {
		return nil, err
	}
	known := r.past.of(id)
	t, err := load(ctx, r.db.Queries, r.shown(row), known)
	if err == nil {
		err = r.countForfeits(ctx, t, len(known))
	}
	if err == nil && t.Round > 1 {
		r.past.keep(id, t.rounds[:t.Round-1])
	}
	return t, err
}

func lock(ctx context.Context, tx *store.Tx, id string) (*Tournament, error) {
	row, err := tx.LockTournament(ctx, id)
	if store.IsMissing(err) {
		return nil, unknown(id)
	}
	if err != nil {
		return nil, err
	}
	return load(ctx, tx.Queries, row, nil)
}

// load reads a tournament, except for the first rounds if they are known.
func load(ctx context.Context, q *query.Queries, row query.Tournament, known []round) (*Tournament, error) {
	t := &Tournament{Summary: summaryFromRow(row), rounds: make([]round, row.Round), withdrawnIn: map[int]int{}}
	entrants, err := q.Entrants(ctx, t.ID)
	if err != nil {
		return nil, err
	}
	for i, e := range entrants {
		t.Entrants = append(t.Entrants, archive.Bot{
			Owner: e.TeamID, Name: e.Name, Version: int(e.Number), Hash: e.Hash,
		})
		t.versionIDs = append(t.versionIDs, e.VersionID)
		if e.WithdrawnIn > 0 && e.WithdrawnIn <= row.Round { // a later round is sealed
			t.withdrawnIn[i] = int(e.WithdrawnIn)
		} else if e.Disabled {
			t.leaving = append(t.leaving, i)
		}
	}
	ties, err := q.Ties(ctx, t.ID, int64(copy(t.rounds, known)), row.Round)
	if err != nil {
		return nil, err
	}
	for _, tie := range ties {
		in := &t.rounds[tie.Round-1]
		if tie.B == bracket.Nobody {
			in.byes = append(in.byes, int(tie.A))
		} else {
			in.ties = append(in.ties, t.tieFromRow(tie))
		}
	}
	return t, nil
}

func (t *Tournament) tieFromRow(row query.TiesRow) Tie {
	pointsA := float64(row.AHalfPoints) / 2
	tie := Tie{Played: int(row.Played), SeriesID: row.SeriesID, Decision: bracket.Decision{Winner: bracket.Nobody}}
	tie.Tie = bracket.Tie{
		A: int(row.A), B: int(row.B), Pairs: int(row.Played / 2),
		PointsA: pointsA, PointsB: float64(row.Played) - pointsA, GoalsA: int(row.AGoals), GoalsB: int(row.BGoals),
	}
	conceded := row.AWithdrew || row.BWithdrew
	if conceded {
		tie.Tie = t.rules().Concede(tie.Tie, row.AWithdrew, row.BWithdrew)
	}
	if conceded || row.Played == 2*row.Pairs {
		tie.Decision = t.rules().Decide(tie.Tie)
	}
	return tie
}

func (t *Tournament) rules() bracket.Rules {
	return bracket.Rules{
		Format: t.Format, Entrants: len(t.Entrants), PairsPerTie: t.Pairs,
		SwissRounds: t.Rounds, WithdrawnIn: t.withdrawnIn,
	}
}

// Ties returns the ties of a round, counted from 1; there are none for a round that has not begun.
func (t *Tournament) Ties(round int) []Tie {
	if round < 1 || round > len(t.rounds) {
		return nil
	}
	return t.rounds[round-1].ties
}

// Byes returns who sits a round out.
func (t *Tournament) Byes(round int) []int {
	if round < 1 || round > len(t.rounds) {
		return nil
	}
	return t.rounds[round-1].byes
}

// FinishedRounds is the number of rounds whose every tie is decided.
func (t *Tournament) FinishedRounds() int {
	for _, tie := range t.Ties(t.Round) {
		if !tie.Done {
			return t.Round - 1
		}
	}
	return t.Round
}

// decided returns the decided ties of the first rounds.
func (t *Tournament) decided(rounds int) [][]bracket.Tie {
	results := make([][]bracket.Tie, min(max(rounds, 0), t.Round))
	for i := range results {
		for _, tie := range t.rounds[i].ties {
			if tie.Done {
				results[i] = append(results[i], tie.Tie)
			}
		}
	}
	return results
}

// Standings returns the table as it was after a round, or after the last finished one if that is earlier.
func (t *Tournament) Standings(afterRound int) []bracket.Standing {
	if len(t.Entrants) == 0 {
		return nil
	}
	return t.rules().Standings(t.decided(min(afterRound, t.FinishedRounds())))
}

// Champion returns the winner. It is Nobody before the end, and if all who could have won withdrew.
func (t *Tournament) Champion() int {
	if t.Round == 0 || t.FinishedRounds() < t.Rounds {
		return bracket.Nobody
	}
	first := t.Standings(t.Round)[0]
	if first.Withdrawn || t.Format == bracket.Knockout && first.Lost > 0 {
		return bracket.Nobody
	}
	return first.Entrant
}

// Tree returns a knockout's bracket, as bracket.Rules.Tree does, with the results up to a
// round. Other formats have none.
func (t *Tournament) Tree(upToRound int) [][]int {
	if t.Format != bracket.Knockout || len(t.Entrants) == 0 {
		return nil
	}
	return t.rules().Tree(t.decided(upToRound))
}

func (t *Tournament) save(ctx context.Context, tx *store.Tx) error {
	return tx.SetTournament(ctx, query.SetTournamentParams{
		ID: t.ID, Status: string(t.Status), Rounds: int64(t.Rounds), Round: int64(t.Round),
	})
}
