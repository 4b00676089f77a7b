//go:build linux

package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

// history gives the one existing team 1,999 rivals, five versions each, and a million results. Nearly every pair of
// matches is between two versions that have not met, which is the most work for the fit.
const history = `
CREATE TEMP TABLE n AS WITH RECURSIVE c(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM c WHERE i < 999999) SELECT i FROM c;
INSERT INTO teams (id, name, name_key, password_hash, key_hash, draft_hash, created_at)
    SELECT 'team' || i, 'Team ' || i, 'team ' || i, '', i, '%[1]s', i FROM n WHERE i < 1999;
INSERT INTO team_leagues SELECT id, 'wood', 5, 99 FROM teams;
INSERT INTO quotas (team_id) SELECT id FROM teams WHERE true ON CONFLICT DO NOTHING;
INSERT INTO sources SELECT id, '%[1]s', 0, (SELECT code FROM sources LIMIT 1) FROM teams WHERE true ON CONFLICT DO NOTHING;
INSERT INTO versions (id, owner, number, hash, note, published_at, rating, uncertainty)
    SELECT (teams.rowid - 1) * 5 + i + 1, id, i + 1, '%[1]s', '', 0, 1500, 600 FROM teams, n WHERE i < 5;
UPDATE counters SET value = 10000;
CREATE TEMP TABLE games AS SELECT i, printf('%%020x', (i * 2654435761) %% 4294967296) AS id, (i / 2) %% 10000 + 1 AS a,
    ((i / 2) %% 10000 + 5 + (i / 20000) * 3) %% 10000 + 1 AS b, (i * 7919) %% 1000 AS luck FROM n;
INSERT INTO matches SELECT games.id, 'ladder', 's' || (i / 2), i %% 2, '', '', games.id, 'wood', 1, '', x.owner, x.number, x.hash, 2, '',
    y.owner, y.number, y.hash, 1, '', 'home', '[{"possession":0.5,"shots":9},{"possession":0.5,"shots":9}]', '[null,null]', games.id, i, 'null', 0, 0
    FROM games JOIN versions AS x ON x.id = a JOIN versions AS y ON y.id = b;
INSERT INTO appearances SELECT home_owner, played_at, id FROM matches UNION ALL SELECT away_owner, played_at, id FROM matches ORDER BY 1, 2;
INSERT INTO pairings SELECT MIN(a, b), MAX(a, b), SUM(luck < 450), SUM(luck BETWEEN 450 AND 599), SUM(luck > 599), COUNT(*), 1, 'wood' FROM games GROUP BY 1, 2;
INSERT INTO rating_points SELECT id, i + 1, 1500, 100, i FROM versions, n WHERE i < 60;
`

func BenchmarkAMillionResults(b *testing.B) {
	where := storetest.SQLite(b)
	f := newFolder(b, where)
	first := f.serve()
	credentials := f.newTeam(first, "Lions").Credentials
	first.stop()
	raw := storetest.Raw(b, where)
	if _, err := raw.Exec("DELETE FROM versions; DELETE FROM sources WHERE owner LIKE 'wood-%';" + fmt.Sprintf(history, script.Hash(bots.Tutorial))); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(storetest.Count(b, raw, "SELECT COUNT(*) FROM matches")), "results")
	b.ReportMetric(float64(storetest.Count(b, raw, "SELECT COUNT(*) FROM pairings")), "pairings")

	// The first pass reads every pairing, fits, and writes all 10,000 ratings.
	records := servertest.Records(b, where)
	scheduler, err := ladder.NewScheduler(b.Context(), records.DB, records.Series)
	began := time.Now()
	if err == nil {
		_, err = scheduler.Pass(b.Context())
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(time.Since(began).Seconds(), "s-cold-refit")

	server := f.serve()
	defer watchMemory(b, server)()
	defer watchSteal(b)()
	me := server.As(credentials)
	middle := servertest.Decode[struct{ Matches []struct{ ID string } }](me.Get("/api/agent/matches?limit=100")).Matches[99].ID
	timePages(b, me.Client, 100, map[string]string{
		"ladder": "/api/ladder", "ladder-end": "/api/ladder?offset=1950", "ladder-page": "/ladder",
		"my-team": "/api/agent/team", "team": "/api/teams/team1000", "team-page": "/teams/team1000",
		"matches": "/api/agent/matches?limit=100&before=" + middle,
	})
	b.ReportMetric(float64(storetest.Count(b, raw, "SELECT COUNT(*) FROM replays WHERE prunable_at > $1", store.Now()-time.Hour.Milliseconds())), "played-meanwhile")
}
