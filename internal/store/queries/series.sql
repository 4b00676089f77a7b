-- name: InsertSeries :execrows
INSERT INTO series (id, kind, sponsor, a, b, secret, priority, pairs, created_at, league)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING;

-- name: Series :one
SELECT * FROM series WHERE id = $1;

-- name: AdvanceSeries :one
UPDATE series SET
    played = played + 1,
    a_half_points = a_half_points + @a_half_points, a_goals = a_goals + @a_goals, b_goals = b_goals + @b_goals,
    finished_at = CASE WHEN played + 1 = 2 * pairs THEN CAST(@now AS BIGINT) ELSE 0 END
WHERE id = @id AND played = @played AND finished_at = 0 RETURNING *;

-- name: ExtendSeries :one
UPDATE series SET pairs = pairs + 1, finished_at = 0 WHERE id = $1 AND played = $2 AND finished_at > 0 RETURNING *;

-- name: CountSeriesFailure :one
UPDATE series SET failures = failures + 1 WHERE id = $1 RETURNING failures;

-- name: StopSeries :exec
UPDATE series SET finished_at = $2 WHERE id = $1 AND finished_at = 0;

-- name: AddToPairing :exec
INSERT INTO pairings (a, b, wins, draws, losses, ladder_matches, updated_at, league) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
ON CONFLICT (a, b) DO UPDATE SET
    wins = pairings.wins + excluded.wins, draws = pairings.draws + excluded.draws, losses = pairings.losses + excluded.losses,
    ladder_matches = pairings.ladder_matches + excluded.ladder_matches, updated_at = excluded.updated_at;

-- name: ClearBoss :exec
UPDATE team_leagues SET bosses_cleared = $3 WHERE team_id = $1 AND league = $2 AND bosses_cleared < $3;
