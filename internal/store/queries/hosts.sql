-- name: LockHosts :exec
UPDATE counters SET value = value WHERE name = 'versions';

-- name: InsertHost :exec
INSERT INTO hosts (id, name, password_hash, created_at) VALUES ($1, $2, $3, $4);

-- name: Hosts :many
SELECT * FROM hosts ORDER BY created_at, name;

-- name: HostByLogin :one
SELECT hosts.* FROM host_logins JOIN hosts ON hosts.id = host_id WHERE token_hash = $1 AND expires_at > @now;

-- name: SetHostPassword :exec
UPDATE hosts SET password_hash = $2 WHERE id = $1;

-- name: DeleteHost :exec
DELETE FROM hosts WHERE id = $1;

-- It does nothing if the password has changed since it was checked.
-- name: InsertHostLogin :execrows
INSERT INTO host_logins (token_hash, host_id, expires_at)
SELECT CAST(@token_hash AS TEXT), hosts.id, CAST(@expires_at AS BIGINT) FROM hosts
WHERE hosts.id = @host_id AND password_hash = @password_hash;

-- name: DeleteHostLogin :exec
DELETE FROM host_logins WHERE token_hash = $1 OR expires_at < @now;

-- name: DeleteHostLogins :exec
DELETE FROM host_logins WHERE host_id = $1;

-- name: InsertInvitation :exec
INSERT INTO host_invitations (token_hash, expires_at) VALUES ($1, $2);

-- name: IsInvited :one
SELECT EXISTS (SELECT 1 FROM host_invitations WHERE token_hash = $1 AND expires_at > @now);

-- name: DeleteInvitations :exec
DELETE FROM host_invitations;

-- name: InsertHostAction :execrows
INSERT INTO host_actions (id, done_at, host, subject, what) VALUES ($1, $2, $3, $4, $5) ON CONFLICT (id) DO NOTHING;

-- name: HostAction :one
SELECT * FROM host_actions WHERE id = $1;

-- name: HostActions :many
SELECT * FROM host_actions WHERE CAST(@subject AS TEXT) IN ('', subject)
ORDER BY done_at DESC, id LIMIT @most OFFSET @skip;

-- name: CountHostActions :one
SELECT COUNT(*) FROM host_actions WHERE CAST(@subject AS TEXT) IN ('', subject);

-- name: Settings :many
SELECT * FROM settings;

-- name: SaveSetting :exec
INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value;
