package archive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/replay"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Archive reads stored matches. To it, those of a sealed tournament do not exist until their round is revealed.
type Archive struct {
	db       *store.DB
	unsealed bool
}

// New reads the matches of a database.
func New(db *store.DB) *Archive { return &Archive{db: db} }

// Unsealed returns an Archive whose Get and OfSeries find sealed matches too. It is for the host alone.
func (a *Archive) Unsealed() *Archive { return &Archive{db: a.db, unsealed: true} }

// Get returns a match, with its replay unless that has been pruned.
func (a *Archive) Get(ctx context.Context, id string) (*Record, error) {
	row, err := a.db.Match(ctx, id, a.unsealed)
	if store.IsMissing(err) {
		return nil, problem.New(problem.NotFound, "archive.unknown_match", "id", problem.Excerpt(id))
	}
	matches, err := a.fromRows(ctx, []query.MatchRow{row}, err)
	if err != nil {
		return nil, err
	}
	data, err := a.db.Replay(ctx, id)
	if err == nil {
		matches[0].Replay, err = replay.Decode(data)
	}
	if err != nil && !store.IsMissing(err) {
		return nil, fmt.Errorf("read the replay of match %s: %w", id, err)
	}
	if m := matches[0]; m.Replay != nil {
		m.Stats = game.WithKicks(m.Stats, m.Kicks()) // the first release did not store them
	}
	return matches[0], nil
}

// OfTeam lists a team's official matches, newest first, starting after the match with the id before, if any.
// A nil league is all of them.
func (a *Archive) OfTeam(
	ctx context.Context, teamID string, league *game.League, before string, limit int,
) ([]*Record, error) {
	page := query.TeamMatchesParams{TeamID: teamID, BeforeAt: math.MaxInt64, Most: int32(limit)}
	if league != nil {
		page.League = league.Name
	}
	if before != "" {
		last, err := a.db.Match(ctx, before, false)
		if store.IsMissing(err) {
			return nil, problem.New(problem.BadRequest, "archive.bad_before")
		}
		if err != nil {
			return nil, err
		}
		page.BeforeAt, page.BeforeID = last.PlayedAt, last.ID
	}
	rows, err := a.db.TeamMatches(ctx, page)
	return a.fromRows(ctx, rows, err)
}

// Latest lists a league's newest boss and ladder matches that had a goal and no forfeit.
func (a *Archive) Latest(ctx context.Context, league *game.League, limit int) ([]*Record, error) {
	rows, err := a.db.LatestMatches(ctx, league.Name, int32(limit))
	return a.fromRows(ctx, rows, err)
}

// OfSeries lists the matches of a series in the order that they were played.
func (a *Archive) OfSeries(ctx context.Context, seriesID string) ([]*Record, error) {
	rows, err := a.db.SeriesMatches(ctx, seriesID, a.unsealed)
	return a.fromRows(ctx, rows, err)
}

// SimulationsOf lists the whole matches that a team simulated with this code, newest first.
func (a *Archive) SimulationsOf(ctx context.Context, teamID, hash string, limit int) ([]*Record, error) {
	rows, err := a.db.SimulationsOfCode(ctx, teamID, hash, int32(limit))
	return a.fromRows(ctx, rows, err)
}

// fromRows converts the result of a query, and looks up the teams' present names.
func (a *Archive) fromRows(ctx context.Context, rows []query.MatchRow, err error) ([]*Record, error) {
	if err != nil {
		return nil, err
	}
	names := map[string]string{"": ""}
	matches := make([]*Record, len(rows))
	for i, row := range rows {
		if matches[i], err = fromRow(row); err != nil {
			return nil, err
		}
		for side, bot := range matches[i].Bots {
			id := bot.TeamID()
			if _, known := names[id]; !known {
				if names[id], err = a.db.TeamName(ctx, id); err != nil {
					return nil, err
				}
			}
			matches[i].Bots[side].Name = names[id]
		}
	}
	return matches, nil
}

func fromRow(row query.MatchRow) (*Record, error) {
	m := &Record{
		ID: row.ID, Kind: Kind(row.Kind), Seed: row.Seed, PlayedAt: store.Time(row.PlayedAt),
		League: game.FindLeague(row.League), RulesVersion: int(row.RulesVersion), Engine: row.Engine,
		Bots: [2]Bot{
			{Owner: row.HomeOwner, Version: int(row.HomeVersion), Hash: row.HomeHash},
			{Owner: row.AwayOwner, Version: int(row.AwayVersion), Hash: row.AwayHash},
		},
		Score:    game.Score{Home: int(row.HomeGoals), Away: int(row.AwayGoals)},
		Winner:   game.ParseSide(row.Winner),
		Forfeits: [2]game.Reason{game.Reason(row.HomeForfeit), game.Reason(row.AwayForfeit)},
		SeriesID: row.SeriesID, Turn: int(row.Turn), AskerSide: game.ParseSide(row.AskerSide), digest: row.Digest,
	}
	err := errors.Join(json.Unmarshal([]byte(row.Stats), &m.Stats), json.Unmarshal([]byte(row.Timeouts), &m.timeouts),
		json.Unmarshal([]byte(row.Drill), &m.Drill))
	if err != nil {
		return nil, fmt.Errorf("read match %s: %w", row.ID, err)
	}
	return m, nil
}
