-- name: InsertTeam :execrows
INSERT INTO teams (id, name, name_key, password_hash, key_hash, draft_hash, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (name_key) DO NOTHING;

-- name: TeamByID :one
SELECT * FROM teams WHERE id = $1;

-- name: TeamByName :one
SELECT * FROM teams WHERE name_key = $1;

-- name: TeamByKey :one
SELECT * FROM teams WHERE key_hash = $1;

-- name: TeamByLogin :one
SELECT teams.* FROM logins JOIN teams ON teams.id = logins.team_id WHERE token_hash = $1 AND expires_at > @now;

-- name: LockTeam :one
UPDATE teams SET created_at = created_at WHERE id = $1 RETURNING *;

-- name: Teams :many
SELECT * FROM teams ORDER BY created_at, name_key;

-- name: RenameTeam :exec
UPDATE teams SET name = $2, name_key = $3 WHERE id = $1;

-- name: SetPassword :exec
UPDATE teams SET password_hash = $2 WHERE id = $1;

-- name: SetKey :exec
UPDATE teams SET key_hash = $2 WHERE id = $1;

-- name: SetDisabled :exec
UPDATE teams SET disabled = $2 WHERE id = $1;

-- name: InsertLogin :exec
INSERT INTO logins (token_hash, team_id, expires_at) VALUES ($1, $2, $3);

-- name: DeleteLogin :exec
DELETE FROM logins WHERE token_hash = $1;

-- name: DeleteLogins :exec
DELETE FROM logins WHERE team_id = $1;

-- name: TrimLogins :exec
DELETE FROM logins WHERE logins.team_id = $1 AND token_hash NOT IN
    (SELECT kept.token_hash FROM logins AS kept WHERE kept.team_id = $1 ORDER BY kept.expires_at DESC LIMIT @keep);

-- name: TeamLeagues :many
SELECT * FROM team_leagues WHERE team_id = $1;

-- name: TeamNames :many
SELECT id, name FROM teams;
