-- name: PairingsSince :many
SELECT a, b, wins, draws, losses, ladder_matches FROM pairings WHERE updated_at >= $1 AND league = $2;

-- name: Ratings :many
SELECT id, owner, rating, uncertainty, matches, placed FROM versions WHERE league = $1 ORDER BY id;

-- name: SetRating :exec
UPDATE versions SET rating = $2, uncertainty = $3, matches = $4, placed = $5 WHERE id = $1;

-- name: InsertRatingPoint :exec
INSERT INTO rating_points (version_id, matches, rating, uncertainty, rated_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT DO NOTHING;

-- Here and below, CROSS JOIN has SQLite start from the teams. Left to choose, it reads every version ever published.
-- name: ActiveVersions :many
SELECT teams.id AS team_id, bosses_cleared, versions.id AS version_id, rating, uncertainty, match_cpu_paid_at
FROM team_leagues CROSS JOIN teams CROSS JOIN versions CROSS JOIN quotas
WHERE team_leagues.league = @league AND teams.id = team_leagues.team_id AND quotas.team_id = teams.id
    AND owner = teams.id AND number = active_version AND NOT disabled ORDER BY versions.id;

-- name: PendingSeries :many
SELECT sponsor, series.kind, series.priority, b, lane FROM series JOIN tasks ON tasks.id = series.id
WHERE league = $1 AND finished_at = 0 AND sponsor <> '';

-- name: HasChallenged :one
SELECT EXISTS (SELECT 1 FROM series WHERE kind = 'boss' AND a = $1 AND b = $2);

-- name: FailedChallengeTimes :many
SELECT created_at FROM series
WHERE kind = 'boss' AND sponsor = $1 AND league = $2 AND created_at > $3 AND finished_at > 0 AND a_half_points <= 2 * pairs
ORDER BY created_at DESC;

-- name: Challenges :many
SELECT sqlc.embed(series), challenger.number AS version, boss.owner AS boss
FROM series JOIN versions AS challenger ON challenger.id = a JOIN versions AS boss ON boss.id = b
WHERE kind = 'boss' AND sponsor = $1 AND series.league = $2 ORDER BY created_at DESC LIMIT @most;

-- name: Standings :many
SELECT teams.id, name, bosses_cleared, number, rating, uncertainty, matches, placed
FROM team_leagues CROSS JOIN teams CROSS JOIN versions
WHERE team_leagues.league = @league AND teams.id = team_id AND owner = teams.id AND number = active_version AND NOT disabled AND placed = @placed
ORDER BY rating - CAST(@caution AS BIGINT) * uncertainty DESC, versions.id LIMIT @most OFFSET @skip;

-- name: CountStandings :one
SELECT COUNT(*) FROM team_leagues CROSS JOIN teams CROSS JOIN versions
WHERE team_leagues.league = @league AND teams.id = team_id AND owner = teams.id AND number = active_version AND NOT disabled AND placed;

-- name: CountAhead :one
SELECT COUNT(*) FROM team_leagues CROSS JOIN teams CROSS JOIN versions
WHERE team_leagues.league = @league AND teams.id = team_id AND owner = teams.id AND number = active_version AND NOT disabled AND placed AND (
    rating - CAST(@caution AS BIGINT) * uncertainty > CAST(@score AS BIGINT)
    OR rating - CAST(@caution AS BIGINT) * uncertainty = CAST(@score AS BIGINT) AND versions.id < @version_id);

-- name: BossProgress :many
SELECT bosses_cleared, COUNT(*) AS teams FROM team_leagues JOIN teams ON teams.id = team_id
WHERE league = $1 AND NOT disabled GROUP BY bosses_cleared;

-- name: RatingHistory :many
SELECT number, rating_points.matches, rating_points.rating, rating_points.uncertainty, rated_at
FROM versions JOIN rating_points ON version_id = versions.id
WHERE owner = $1 AND league = $2 ORDER BY rated_at DESC, rating_points.matches DESC LIMIT @most;

-- name: HeadToHead :many
SELECT rival.owner, CAST(COALESCE(MAX(teams.name), '') AS TEXT) AS name,
    CAST(SUM(won) AS BIGINT) AS wins, CAST(SUM(drawn) AS BIGINT) AS draws, CAST(SUM(lost) AS BIGINT) AS losses
FROM (
    SELECT b AS rival_id, wins AS won, draws AS drawn, losses AS lost FROM versions JOIN pairings ON a = versions.id WHERE versions.owner = @owner AND versions.league = @league
    UNION ALL
    SELECT a, losses, draws, wins FROM versions JOIN pairings ON b = versions.id WHERE versions.owner = @owner AND versions.league = @league
) AS results JOIN versions AS rival ON rival.id = rival_id LEFT JOIN teams ON teams.id = rival.owner
GROUP BY rival.owner ORDER BY SUM(won + drawn + lost) DESC, rival.owner LIMIT @most;

-- name: LockScheduling :exec
UPDATE counters SET value = value WHERE name = 'versions';

-- The unfinished series that is played for a team, or else one that its active version has been drawn into.
-- name: OccupyingSeries :one
SELECT series.id, series.created_at FROM tasks CROSS JOIN series
WHERE series.id = tasks.id AND series.league = @league AND sponsor <> ''
    AND (sponsor = @team_id OR b IN (SELECT versions.id FROM versions WHERE owner = @team_id AND number = @number))
ORDER BY sponsor = @team_id DESC LIMIT 1;
