-- name: InsertMatch :exec
INSERT INTO matches (
    id, kind, series_id, turn, asker, asker_side, seed, league, rules_version, engine,
    home_owner, home_version, home_hash, home_goals, home_forfeit,
    away_owner, away_version, away_hash, away_goals, away_forfeit,
    winner, stats, timeouts, digest, played_at, drill, home_cpu, away_cpu
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28);

-- name: InsertReplay :exec
INSERT INTO replays (match_id, prunable_at, data) VALUES ($1, $2, $3);

-- name: InsertAppearance :exec
INSERT INTO appearances (team_id, played_at, match_id) VALUES ($1, $2, $3);

-- name: Match :one
SELECT * FROM matches WHERE id = @id
    AND (CAST(@unsealed AS BOOLEAN) OR NOT EXISTS (SELECT 1 FROM sealed_ties WHERE sealed_ties.series_id = matches.series_id));

-- name: Replay :one
SELECT data FROM replays WHERE match_id = $1;

-- name: TeamName :one
SELECT name FROM teams WHERE id = $1;

-- name: TeamMatches :many
SELECT matches.* FROM appearances JOIN matches ON matches.id = appearances.match_id
WHERE team_id = @team_id AND appearances.played_at <= @before_at
    AND (appearances.played_at < @before_at OR match_id < @before_id) AND CAST(@league AS TEXT) IN ('', league)
    AND NOT EXISTS (SELECT 1 FROM sealed_ties WHERE sealed_ties.series_id = matches.series_id)
ORDER BY appearances.played_at DESC, match_id DESC LIMIT @most;

-- name: LatestMatches :many
SELECT * FROM matches
WHERE kind IN ('boss', 'ladder') AND league = $1 AND home_forfeit = '' AND away_forfeit = '' AND home_goals + away_goals > 0
ORDER BY played_at DESC LIMIT @most;

-- name: SeriesMatches :many
SELECT * FROM matches WHERE matches.series_id = @series_id AND matches.series_id <> ''
    AND (CAST(@unsealed AS BOOLEAN) OR NOT EXISTS (SELECT 1 FROM sealed_ties WHERE sealed_ties.series_id = matches.series_id))
ORDER BY turn;

-- name: SimulationsOfCode :many
SELECT * FROM matches
WHERE asker = @asker AND asker <> '' AND drill = 'null'
    AND (asker_side = 'home' AND home_hash = @hash OR asker_side = 'away' AND away_hash = @hash)
ORDER BY played_at DESC LIMIT @most;
