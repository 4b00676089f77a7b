-- Every team, or only the one with this id, with its draft and what it did last.
-- name: ClassTeams :many
SELECT teams.id, name, disabled, teams.created_at, draft_hash,
    CAST(COALESCE(drafts.diagnostics, '') AS TEXT) AS diagnostics,
    CAST(COALESCE(drafts.revision, 0) AS BIGINT) AS revision,
    CAST(COALESCE(drafts.saved_at, 0) AS BIGINT) AS saved_at,
    CAST(COALESCE((SELECT played_at FROM matches
        WHERE asker = teams.id AND asker <> '' ORDER BY played_at DESC LIMIT 1), 0) AS BIGINT) AS simulated_at,
    CAST(COALESCE((SELECT CASE asker_side WHEN 'home' THEN home_forfeit ELSE away_forfeit END FROM matches
        WHERE asker = teams.id AND asker <> '' ORDER BY played_at DESC LIMIT 1), '') AS TEXT) AS forfeit,
    CAST(COALESCE((SELECT published_at FROM versions WHERE owner = teams.id ORDER BY number DESC LIMIT 1), 0) AS BIGINT) AS published_at,
    CAST(COALESCE((SELECT MAX(expires_at) FROM logins WHERE logins.team_id = teams.id), 0) AS BIGINT) AS login_expires_at
FROM teams
LEFT JOIN drafts ON drafts.team_id = teams.id AND drafts.hash = draft_hash
WHERE CAST(@only_id AS TEXT) IN ('', teams.id);

-- The active versions of those teams. For a team's newest, lost counts the defeats in its latest challenges in that league.
-- name: ClassEntries :many
SELECT team_id, team_leagues.league, bosses_cleared, number, rating, uncertainty, placed,
    CAST(CASE WHEN active_version < (SELECT MAX(other.active_version) FROM team_leagues AS other WHERE other.team_id = team_leagues.team_id)
    THEN 0 ELSE (SELECT COUNT(*) FROM (
        SELECT a_half_points, pairs FROM series
        WHERE kind = 'boss' AND sponsor = team_leagues.team_id AND series.league = team_leagues.league AND played = 2 * pairs
        ORDER BY created_at DESC LIMIT @challenges) AS latest
    WHERE a_half_points <= 2 * pairs) END AS BIGINT) AS lost
FROM team_leagues CROSS JOIN versions
WHERE owner = team_id AND number = active_version AND CAST(@only_id AS TEXT) IN ('', team_id);

-- name: CountSimulating :one
SELECT COUNT(*) FROM quotas WHERE playing_until > @now;

-- name: SaveCard :exec
INSERT INTO cards (team_id, action_id, place, login_hash, password_hash)
VALUES ($1, $2, $3, $4, (SELECT teams.password_hash FROM teams WHERE teams.id = $1))
ON CONFLICT (team_id) DO UPDATE SET
    action_id = excluded.action_id, place = excluded.place, login_hash = excluded.login_hash, password_hash = excluded.password_hash;

-- name: Cards :many
SELECT teams.id, name, key_hash, place, CAST(cards.password_hash = teams.password_hash AS BOOLEAN) AS same_password
FROM cards JOIN teams ON teams.id = team_id WHERE action_id = $1 AND login_hash = $2 ORDER BY place;

-- name: ActionsWithCards :many
SELECT * FROM host_actions WHERE id IN (SELECT action_id FROM cards WHERE login_hash = $1) ORDER BY done_at DESC;

-- name: CardOfTeam :one
SELECT action_id FROM cards WHERE team_id = $1 AND login_hash = $2;
