package ladder

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

const (
	// overlap is how far back each refresh reads again. It covers transactions that commit late, and clocks that
	// differ between machines; reloadEvery mends whatever that misses.
	overlap     = 20 * time.Second
	reloadEvery = 15 * time.Minute
	// fitShare keeps refitting to about one part in this many of a core, however large the ladder grows.
	fitShare = 10
	// ratingsPerWrite keeps each transaction short.
	ratingsPerWrite = 500
)

// results mirrors one league's pairings in memory, and keeps the stored ratings fitted to it.
type results struct {
	db       *store.DB
	league   string
	pairings []query.PairingsSinceRow
	index    map[[2]int64]int
	played   map[int64]played // by version
	// unrated says that there are results which the stored ratings do not reflect yet.
	unrated bool

	readAt, reloadAt, fitAfter time.Time
}

type played struct{ matches, ladderMatches int64 }

func newResults(db *store.DB, league *game.League) *results {
	return &results{db: db, league: league.Name, index: map[[2]int64]int{}, played: map[int64]played{}}
}

func matchesOf(p query.PairingsSinceRow) int64 { return p.Wins + p.Draws + p.Losses }

func (r *results) ladderPairs(version int64) int { return int(r.played[version].ladderMatches / 2) }

func (r *results) met(a, b int64) int {
	if i, ok := r.index[[2]int64{min(a, b), max(a, b)}]; ok {
		return int(matchesOf(r.pairings[i]))
	}
	return 0
}

// refresh reads the results that have come in, and refits unless it has just done so.
func (r *results) refresh(ctx context.Context) error {
	began, since := time.Now(), r.readAt.Add(-overlap).UnixMilli()
	reload := began.After(r.reloadAt)
	if reload {
		since = 0
	}
	rows, err := r.db.PairingsSince(ctx, since, r.league)
	if err != nil {
		return err
	}
	for _, row := range rows {
		r.absorb(row)
	}
	if r.readAt = began; reload {
		r.reloadAt = began.Add(reloadEvery)
	}

	if began = time.Now(); !r.unrated || began.Before(r.fitAfter) {
		return nil
	}
	if err := r.refit(ctx); err != nil {
		return err
	}
	r.unrated, r.fitAfter = false, began.Add(fitShare*time.Since(began))
	return nil
}

func (r *results) absorb(row query.PairingsSinceRow) {
	key := [2]int64{row.A, row.B}
	i, known := r.index[key]
	if !known {
		i, r.index[key] = len(r.pairings), len(r.pairings)
		r.pairings = append(r.pairings, query.PairingsSinceRow{})
	}
	before := r.pairings[i]
	if row == before {
		return
	}
	for _, version := range key {
		total := r.played[version]
		total.matches += matchesOf(row) - matchesOf(before)
		total.ladderMatches += row.LadderMatches - before.LadderMatches
		r.played[version] = total
	}
	r.pairings[i], r.unrated = row, true
}

// refit rates every version ever published in the league, and stores the ratings that have changed.
func (r *results) refit(ctx context.Context) error {
	versions, err := r.db.Ratings(ctx, r.league)
	if err != nil {
		return err
	}
	place := make(map[int64]int, len(versions))
	priors := make([]rating.Estimate, len(versions))
	for i, version := range versions {
		place[version.ID], priors[i] = i, rating.Newcomer
		if version.Uncertainty == 0 {
			priors[i] = rating.Estimate{Rating: float64(version.Rating)}
		}
	}
	pairings := make([]rating.Pairing, len(r.pairings))
	for i, p := range r.pairings {
		pairings[i] = rating.Pairing{
			A: place[p.A], B: place[p.B], Wins: int(p.Wins), Draws: int(p.Draws), Losses: int(p.Losses),
		}
	}

	var changes []query.SetRatingParams
	for i, estimate := range rating.Fit(priors, pairings) {
		old := versions[i]
		fitted := query.SetRatingParams{
			ID: old.ID, Rating: int64(math.Round(estimate.Rating)), Uncertainty: int64(math.Ceil(estimate.Uncertainty)),
			Matches: r.played[old.ID].matches, Placed: r.ladderPairs(old.ID) >= rating.PlacementPairs,
		}
		if fitted != (query.SetRatingParams{
			ID: old.ID, Rating: old.Rating, Uncertainty: old.Uncertainty, Matches: old.Matches, Placed: old.Placed,
		}) {
			changes = append(changes, fitted)
		}
	}
	for some := range slices.Chunk(changes, ratingsPerWrite) {
		if err := r.db.Write(ctx, func(tx *store.Tx) error { return saveRatings(ctx, tx, some) }); err != nil {
			return err
		}
	}
	return nil
}

// saveRatings also adds a point to the chart of each team's version that has played since its last one.
func saveRatings(ctx context.Context, tx *store.Tx, changes []query.SetRatingParams) error {
	for _, change := range changes {
		if err := tx.SetRating(ctx, change); err != nil {
			return err
		}
		if change.Uncertainty == 0 || change.Matches == 0 {
			continue
		}
		err := tx.InsertRatingPoint(ctx, query.InsertRatingPointParams{
			VersionID: change.ID, Matches: change.Matches, Rating: change.Rating, Uncertainty: change.Uncertainty,
			RatedAt: store.Now(),
		})
		if err != nil {
			return err
		}
	}
	return nil
}
