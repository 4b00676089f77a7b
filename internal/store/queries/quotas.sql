-- name: InsertQuota :exec
INSERT INTO quotas (team_id) VALUES ($1);

-- name: Quota :one
SELECT * FROM quotas WHERE team_id = $1;

-- name: LockQuota :one
UPDATE quotas SET playing_until = playing_until WHERE team_id = $1 RETURNING *;

-- name: SetTurn :exec
UPDATE quotas SET cooldown_until = $2, playing_until = $3 WHERE team_id = $1;

-- name: ChargeAskedCPU :exec
UPDATE quotas
SET asked_cpu_paid_at = CASE WHEN asked_cpu_paid_at > @now THEN asked_cpu_paid_at ELSE @now END + CAST(@cost AS BIGINT)
WHERE team_id = @team_id;

-- name: SetMatchCPU :exec
UPDATE quotas SET match_cpu_paid_at = $2 WHERE team_id = $1;

-- name: QuotasOfVersions :many
SELECT match_cpu_paid_at FROM versions JOIN quotas ON team_id = owner WHERE versions.id = @a OR versions.id = @b;
