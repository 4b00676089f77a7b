package ladder

import (
	"context"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// Ladder reads standings and records.
type Ladder struct {
	db    *store.DB
	queue *queue.Queue
}

// New reads the ladder of a database.
func New(db *store.DB, q *queue.Queue) *Ladder { return &Ladder{db: db, queue: q} }

// Standing is a team's place, which is that of its active version.
type Standing struct {
	Rank                         int // from 1; 0 during placement
	TeamID, Name                 string
	Version, BossesCleared       int
	Rating, Uncertainty, Matches int
}

// Page is part of the ladder.
type Page struct {
	Teams []Standing
	Total int // of ranked teams
	// Placing lists teams that have no rank yet, on the first page only.
	Placing []Standing
}

// Page returns up to limit teams, best first, after skipping offset.
func (l *Ladder) Page(ctx context.Context, league *game.League, offset, limit int) (Page, error) {
	total, err := l.db.CountStandings(ctx, league.Name)
	if err != nil {
		return Page{}, err
	}
	page := Page{Total: int(total)}
	if page.Teams, err = l.standings(ctx, league, true, offset, limit); err == nil && offset == 0 {
		page.Placing, err = l.standings(ctx, league, false, 0, limit)
	}
	return page, err
}

func (l *Ladder) standings(
	ctx context.Context, league *game.League, placed bool, offset, limit int,
) ([]Standing, error) {
	rows, err := l.db.Standings(ctx, query.StandingsParams{
		League: league.Name, Placed: placed, Caution: rating.Caution, Skip: int32(offset), Most: int32(limit),
	})
	standings := make([]Standing, len(rows))
	for i, row := range rows {
		standings[i] = Standing{
			TeamID: row.ID, Name: row.Name, Version: int(row.Number), BossesCleared: int(row.BossesCleared),
			Rating: int(row.Rating), Uncertainty: int(row.Uncertainty), Matches: int(row.Matches),
		}
		if placed {
			standings[i].Rank = offset + i + 1
		}
	}
	return standings, err
}

// Standing returns a team's place, or nil before it has published in the league.
func (l *Ladder) Standing(ctx context.Context, of team.Team, league *game.League) (*Standing, error) {
	entry := of.In(league)
	if entry.ActiveVersion == 0 {
		return nil, nil
	}
	version, err := l.db.Version(ctx, of.ID, int64(entry.ActiveVersion))
	if err != nil {
		return nil, err
	}
	standing := &Standing{
		TeamID: of.ID, Name: of.Name, Version: entry.ActiveVersion, BossesCleared: entry.BossesCleared,
		Rating: int(version.Rating), Uncertainty: int(version.Uncertainty), Matches: int(version.Matches),
	}
	if !version.Placed {
		return standing, nil
	}
	ahead, err := l.db.CountAhead(ctx, query.CountAheadParams{
		League: league.Name, Caution: rating.Caution, Score: version.Rating - rating.Caution*version.Uncertainty,
		VersionID: version.ID,
	})
	standing.Rank = int(ahead) + 1
	return standing, err
}

// RatingPoint is a version's rating as it stood after some of its matches.
type RatingPoint struct {
	Version, Matches, Rating, Uncertainty int
	At                                    time.Time
}

// History returns a team's latest ratings, oldest first.
func (l *Ladder) History(ctx context.Context, teamID string, league *game.League) ([]RatingPoint, error) {
	rows, err := l.db.RatingHistory(ctx, teamID, league.Name, 300)
	points := make([]RatingPoint, len(rows))
	for i, row := range rows {
		points[i] = RatingPoint{
			int(row.Number), int(row.Matches), int(row.Rating), int(row.Uncertainty), store.Time(row.RatedAt),
		}
	}
	slices.Reverse(points)
	return points, err
}

// Rivalry is a team's rated record against one opponent, over all versions of both.
type Rivalry struct {
	// Owner is a team's id, with its Name, or a boss's key.
	Owner, Name         string
	Wins, Draws, Losses int
}

// Rivalries returns a team's record against the opponents that it has met most.
func (l *Ladder) Rivalries(ctx context.Context, teamID string, league *game.League) ([]Rivalry, error) {
	rows, err := l.db.HeadToHead(ctx, teamID, league.Name, 30)
	rivalries := make([]Rivalry, len(rows))
	for i, row := range rows {
		rivalries[i] = Rivalry{row.Owner, row.Name, int(row.Wins), int(row.Draws), int(row.Losses)}
	}
	return rivalries, err
}
