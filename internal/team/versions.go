package team

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// ListedVersions is how many of a team's latest versions are listed. Older ones can still be read by number.
const ListedVersions = 100

// Version is published code. It never changes.
type Version struct {
	Number      int // they run on across leagues
	League      *game.League
	Hash, Note  string
	PublishedAt time.Time
	// Rating and Uncertainty come from its rated Matches, and mean little until it is Placed.
	Rating, Uncertainty, Matches int
	Placed                       bool
}

func versionFromRow(row query.Version) Version {
	return Version{
		Number: int(row.Number), League: game.FindLeague(row.League), Hash: row.Hash, Note: row.Note,
		PublishedAt: store.Time(row.PublishedAt),
		Rating:      int(row.Rating), Uncertainty: int(row.Uncertainty), Matches: int(row.Matches), Placed: row.Placed,
	}
}

// Versions lists a team's latest versions, newest first.
func (d *Directory) Versions(ctx context.Context, teamID string) ([]Version, error) {
	rows, err := d.db.Versions(ctx, teamID, ListedVersions)
	return versionsFromRows(rows), err
}

// VersionsWith lists a team's versions in a league that have the code with this hash, newest first.
func (d *Directory) VersionsWith(ctx context.Context, teamID, hash string, league *game.League) ([]Version, error) {
	rows, err := d.db.VersionsWith(ctx, teamID, hash, league.Name)
	return versionsFromRows(rows), err
}

func versionsFromRows(rows []query.Version) []Version {
	versions := make([]Version, len(rows))
	for i, row := range rows {
		versions[i] = versionFromRow(row)
	}
	return versions
}

// Version returns one of a team's versions. Drafts.Get gives its code.
func (d *Directory) Version(ctx context.Context, teamID string, number int) (Version, error) {
	row, err := d.db.Version(ctx, teamID, int64(number))
	if !store.IsMissing(err) {
		return versionFromRow(row), err
	}
	latest, err := d.db.Versions(ctx, teamID, 1)
	if err != nil {
		return Version{}, err
	}
	if len(latest) == 0 {
		return Version{}, problem.New(problem.NotFound, "team.no_versions")
	}
	return Version{}, problem.New(problem.NotFound, "team.unknown_version",
		"number", number, "latest", latest[0].Number)
}

// AddVersion stores code as the next version of a team or a boss, without making it active.
func AddVersion(
	ctx context.Context, tx *store.Tx, owner string, league *game.League, draft Draft, start rating.Estimate,
) (query.Version, error) {
	id, err := tx.NextVersionID(ctx)
	if err != nil {
		return query.Version{}, err
	}
	now := store.Now()
	source := query.SaveSourceParams{Owner: owner, Hash: draft.Hash, UsedAt: now, Code: []byte(draft.Code)}
	if err := tx.SaveSource(ctx, source); err != nil {
		return query.Version{}, err
	}
	return tx.InsertVersion(ctx, query.InsertVersionParams{
		ID: id, Owner: owner, League: league.Name, Hash: draft.Hash, Note: draft.Note, PublishedAt: now,
		Rating: int64(start.Rating), Uncertainty: int64(start.Uncertainty),
	})
}
