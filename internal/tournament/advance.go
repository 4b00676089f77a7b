package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Pass starts the tournaments whose time has come, and moves on those that can. It reports whether any is
// running. It works only from what is stored, so a tournament carries on after a restart, and every server can call it.
func (o *Organiser) Pass(ctx context.Context) (active bool, err error) {
	due, err := o.db.DueTournaments(ctx, store.Now(), bracket.MaxExtraPairs)
	if err != nil {
		return false, err
	}
	var failures []error
	for _, id := range due {
		var refusal error
		err := o.db.Write(ctx, func(tx *store.Tx) error {
			t, err := lock(ctx, tx, id)
			if err != nil {
				return err
			}
			if err = o.advance(ctx, tx, t); !problem.Has(err, problem.Conflict) {
				return err
			}
			// Under the same lock, or this could cancel what another server has just been able to start.
			refusal, t.Status = fmt.Errorf("tournament %q cannot start, and is cancelled: %w", t.Name, err), Cancelled
			return t.save(ctx, tx)
		})
		failures = append(failures, cmp.Or(err, refusal))
	}
	active, err = o.db.AnyTournamentRunning(ctx)
	return active, errors.Join(append(failures, err)...)
}

// advance takes a tournament one step on. Another server may just have done so, and then it finds nothing to do.
func (o *Organiser) advance(ctx context.Context, tx *store.Tx, t *Tournament) error {
	if t.Status == Scheduled {
		if err := t.freeze(ctx, tx); err != nil {
			return err
		}
	}
	if t.Status != Running {
		return nil
	}
	if t.mustWithdraw() {
		return t.withdraw(ctx, tx) // the next pass reads what that has decided
	}
	if t.FinishedRounds() < t.Round {
		return o.extendLevelTies(ctx, tx, t)
	}
	if next, ok := t.rules().Next(t.decided(t.Round)); !ok {
		t.Status = Finished
	} else if err := o.begin(ctx, tx, t, next); err != nil {
		return err
	}
	return t.save(ctx, tx)
}

// freeze enters the league's active versions, or the chosen teams', seeded as the ladder would rank them.
func (t *Tournament) freeze(ctx context.Context, tx *store.Tx) error {
	eligible, err := tx.EligibleVersions(ctx, t.League.Name, rating.Caution)
	if err != nil {
		return err
	}
	chosen, err := tx.ChosenTeams(ctx, t.ID)
	if err != nil {
		return err
	}
	for _, version := range eligible {
		if !t.ByChoice || slices.Contains(chosen, version.TeamID) {
			t.versionIDs = append(t.versionIDs, version.ID)
		}
	}
	count := len(t.versionIDs)
	if err := checkEntrants(t.League, t.Format, count); err != nil {
		return err
	}
	for seeding, versionID := range t.versionIDs {
		if err := tx.InsertEntrant(ctx, t.ID, int64(seeding), versionID); err != nil {
			return err
		}
	}
	t.Status, t.Entrants = Running, make([]archive.Bot, count) // the rules need only their number
	t.Rounds = t.rules().Rounds()
	return nil
}

func checkEntrants(league *game.League, format bracket.Format, count int) error {
	switch {
	case count < 2:
		return problem.New(problem.Conflict, "tournament.too_few", "league", league.Name, "teams", count)
	case format == bracket.RoundRobin && count > MaxRoundRobin:
		return problem.New(problem.Conflict, "tournament.too_many", "teams", count, "limit", MaxRoundRobin)
	}
	return nil
}

func (o *Organiser) extendLevelTies(ctx context.Context, tx *store.Tx, t *Tournament) error {
	for _, tie := range t.Ties(t.Round) {
		if !tie.Done {
			if err := o.starter.AddPair(ctx, tx, tie.SeriesID, tie.Played); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *Organiser) begin(ctx context.Context, tx *store.Tx, t *Tournament, next bracket.Round) (err error) {
	t.Round++
	meetings := slices.Clone(next.Ties)
	for _, entrant := range next.Byes {
		meetings = append(meetings, bracket.Tie{A: entrant, B: bracket.Nobody})
	}
	for slot, tie := range meetings {
		row := query.InsertTieParams{
			TournamentID: t.ID, Round: int64(t.Round), Slot: int64(slot), A: int64(tie.A), B: int64(tie.B),
		}
		row.AWithdrew, row.BWithdrew = t.Withdrawn(tie.A), t.Withdrawn(tie.B)
		if tie.B != bracket.Nobody && !row.AWithdrew && !row.BWithdrew {
			row.SeriesID, err = o.starter.Start(ctx, tx, series.Plan{
				Kind: archive.Tournament, League: t.League, A: t.versionIDs[tie.A],
				B: t.versionIDs[tie.B], Pairs: t.Pairs,
				Priority: series.Urgent,
			})
			if err != nil {
				return err
			}
		}
		if err := tx.InsertTie(ctx, row); err != nil {
			return err
		}
	}
	return nil
}
