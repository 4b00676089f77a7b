-- name: SaveSource :exec
INSERT INTO sources (owner, hash, used_at, code) VALUES ($1, $2, $3, $4)
ON CONFLICT (owner, hash) DO UPDATE SET used_at = excluded.used_at;

-- name: Source :one
SELECT code FROM sources WHERE owner = $1 AND hash = $2;

-- name: SaveDraft :exec
INSERT INTO drafts (team_id, hash, revision, note, diagnostics, saved_at, saved_by)
VALUES ($1, $2, (SELECT COALESCE(MAX(revision), 0) + 1 FROM drafts WHERE team_id = $1), $3, $4, $5, $6)
ON CONFLICT (team_id, hash) DO UPDATE SET
    revision = excluded.revision, diagnostics = excluded.diagnostics, saved_at = excluded.saved_at, saved_by = excluded.saved_by,
    note = CASE WHEN excluded.note = '' THEN drafts.note ELSE excluded.note END;

-- name: SetCurrentDraft :exec
UPDATE teams SET draft_hash = $2 WHERE id = $1;

-- name: RaiseDraft :exec
UPDATE drafts SET shelf = $3 WHERE team_id = $1 AND hash = $2 AND shelf < $3;

-- name: TrimDrafts :exec
DELETE FROM drafts WHERE drafts.team_id = @team_id AND drafts.reviewed_at < @reviewed_before AND drafts.shelf = @shelf
    AND drafts.hash <> (SELECT draft_hash FROM teams WHERE teams.id = @team_id) AND drafts.hash NOT IN
    (SELECT kept.hash FROM drafts AS kept WHERE kept.team_id = @team_id AND kept.shelf = @shelf ORDER BY kept.revision DESC LIMIT @keep);

-- name: Draft :one
SELECT * FROM drafts WHERE team_id = $1 AND hash = $2;

-- name: Drafts :many
SELECT * FROM drafts WHERE team_id = $1 ORDER BY revision DESC;

-- name: MarkReviewed :exec
UPDATE drafts SET reviewed_at = $3 WHERE team_id = $1 AND hash = $2;

-- name: SetDiagnostics :exec
UPDATE drafts SET diagnostics = $3 WHERE team_id = $1 AND hash = $2;

-- name: NextVersionID :one
UPDATE counters SET value = value + 1 WHERE name = 'versions' RETURNING value;

-- name: InsertVersion :one
INSERT INTO versions (id, owner, number, hash, note, published_at, rating, uncertainty, league)
VALUES ($1, $2, (SELECT COALESCE(MAX(number), 0) + 1 FROM versions WHERE owner = $2), $3, $4, $5, $6, $7, $8)
RETURNING *;

-- name: SetActiveVersion :exec
INSERT INTO team_leagues (team_id, league, active_version) VALUES ($1, $2, $3)
ON CONFLICT (team_id, league) DO UPDATE SET active_version = excluded.active_version;

-- name: Version :one
SELECT * FROM versions WHERE owner = $1 AND number = $2;

-- name: VersionByID :one
SELECT * FROM versions WHERE id = $1;

-- name: VersionByHash :one
SELECT * FROM versions WHERE owner = $1 AND hash = $2 ORDER BY number DESC LIMIT 1;

-- name: VersionsWith :many
SELECT * FROM versions WHERE owner = $1 AND hash = $2 AND league = $3 ORDER BY number DESC;

-- name: Versions :many
SELECT * FROM versions WHERE owner = $1 ORDER BY number DESC LIMIT @most;

-- name: HashesBetween :many
SELECT drafts.hash FROM drafts WHERE team_id = @team_id AND drafts.hash >= @low AND drafts.hash <= @high
UNION SELECT versions.hash FROM versions WHERE owner = @team_id AND versions.hash >= @low AND versions.hash <= @high;
