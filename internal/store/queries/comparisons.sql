-- name: InsertComparison :exec
INSERT INTO comparisons (id, team_id, hash, status, plan, outcomes, created_at, league)
VALUES ($1, $2, $3, 'running', $4, '[]', $5, $6);

-- name: Comparison :one
SELECT * FROM comparisons WHERE id = $1;

-- name: RunningComparison :one
SELECT * FROM comparisons WHERE team_id = $1 AND status = 'running';

-- name: ComparisonsOfCode :many
SELECT * FROM comparisons WHERE team_id = $1 AND hash = $2 AND league = $3 ORDER BY created_at DESC LIMIT @most;

-- name: CancelComparison :execrows
UPDATE comparisons SET status = 'cancelled' WHERE id = $1 AND team_id = $2 AND status = 'running';

-- name: AdvanceComparison :execrows
UPDATE comparisons SET status = @status, outcomes = @outcomes, played = @played, cpu_ms = @cpu_ms
WHERE id = @id AND played = @played_before AND status = 'running';

-- The leagues in which a team has tried anything, or only the code with this hash, latest first.
-- name: LeaguesTried :many
SELECT league FROM (
    SELECT comparisons.league, created_at AS tried_at FROM comparisons WHERE team_id = @team_id AND CAST(@hash AS TEXT) IN ('', hash)
    UNION ALL
    SELECT matches.league, played_at FROM matches WHERE asker = @team_id AND asker <> '' AND seed <> @except_seed
        AND CAST(@hash AS TEXT) IN ('', CASE WHEN asker_side = 'home' THEN home_hash ELSE away_hash END)
) AS tries GROUP BY league ORDER BY MAX(tried_at) DESC;
