-- name: InsertComparison :exec
INSERT INTO comparisons (id, team_id, hash, status, plan, outcomes, created_at)
VALUES ($1, $2, $3, 'running', $4, '[]', $5);

-- name: Comparison :one
SELECT * FROM comparisons WHERE id = $1;

-- name: RunningComparison :one
SELECT * FROM comparisons WHERE team_id = $1 AND status = 'running';

-- name: ComparisonsOfCode :many
SELECT * FROM comparisons WHERE team_id = $1 AND hash = $2 ORDER BY created_at DESC LIMIT @most;

-- name: CancelComparison :execrows
UPDATE comparisons SET status = 'cancelled' WHERE id = $1 AND team_id = $2 AND status = 'running';

-- name: AdvanceComparison :execrows
UPDATE comparisons SET status = @status, outcomes = @outcomes, played = @played, cpu_ms = @cpu_ms
WHERE id = @id AND played = @played_before AND status = 'running';
