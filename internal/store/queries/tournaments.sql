-- name: InsertTournament :exec
INSERT INTO tournaments (id, name, format, pairs, rounds, status, starts_at, created_at, league, sealed, by_choice)
VALUES ($1, $2, $3, $4, $5, 'scheduled', $6, $7, $8, $9, $10);

-- name: ChooseTeam :execrows
INSERT INTO chosen_teams (tournament_id, team_id) SELECT CAST(@tournament_id AS TEXT), id FROM teams WHERE id = @team_id;

-- name: ChosenTeams :many
SELECT team_id FROM chosen_teams WHERE tournament_id = $1;

-- name: RevealRounds :exec
UPDATE tournaments SET revealed = $2 WHERE id = $1;

-- name: Tournament :one
SELECT * FROM tournaments WHERE id = $1;

-- name: LockTournament :one
UPDATE tournaments SET round = round WHERE id = $1 RETURNING *;

-- name: Tournaments :many
SELECT * FROM tournaments ORDER BY starts_at DESC, id;

-- A running tournament is due when its round is over, when a knockout's tie has ended level, or when an entrant has been disabled.
-- name: DueTournaments :many
SELECT tournaments.id FROM tournaments
WHERE status = 'scheduled' AND starts_at <= @now OR status = 'running' AND (
    NOT EXISTS (
        SELECT 1 FROM ties JOIN series ON series.id = series_id
        WHERE tournament_id = tournaments.id AND ties.round = tournaments.round AND series.finished_at = 0)
    OR format = 'knockout' AND EXISTS (
        SELECT 1 FROM ties JOIN series ON series.id = series_id
        WHERE tournament_id = tournaments.id AND ties.round = tournaments.round AND series.finished_at > 0
            AND NOT a_withdrew AND NOT b_withdrew AND a_half_points = played AND a_goals = b_goals
            AND series.pairs < tournaments.pairs + CAST(@extra_pairs AS BIGINT))
    OR EXISTS (
        SELECT 1 FROM entrants JOIN versions ON versions.id = version_id JOIN teams ON teams.id = owner
        WHERE tournament_id = tournaments.id AND disabled AND withdrawn_in = 0));

-- name: SetTournament :exec
UPDATE tournaments SET status = $2, rounds = $3, round = $4 WHERE id = $1;

-- name: EligibleVersions :many
SELECT versions.id, team_id FROM team_leagues JOIN teams ON teams.id = team_id JOIN versions ON owner = team_id AND number = active_version
WHERE team_leagues.league = @league AND NOT disabled ORDER BY rating - CAST(@caution AS BIGINT) * uncertainty DESC, versions.id;

-- name: InsertEntrant :exec
INSERT INTO entrants (tournament_id, seeding, version_id) VALUES ($1, $2, $3);

-- name: Entrants :many
SELECT version_id, owner AS team_id, name, number, hash, disabled, withdrawn_in
FROM entrants JOIN versions ON versions.id = version_id JOIN teams ON teams.id = owner
WHERE tournament_id = $1 ORDER BY seeding;

-- name: InsertTie :exec
INSERT INTO ties (tournament_id, round, slot, a, b, series_id, a_withdrew, b_withdrew) VALUES ($1, $2, $3, $4, $5, $6, $7, $8);

-- name: WithdrawEntrant :exec
UPDATE entrants SET withdrawn_in = $3 WHERE tournament_id = $1 AND seeding = $2;

-- name: WithdrawFromTie :exec
UPDATE ties SET a_withdrew = $2, b_withdrew = $3 WHERE series_id = $1;

-- name: Ties :many
SELECT round, ties.a, ties.b, series_id, a_withdrew, b_withdrew,
    CAST(COALESCE(pairs, 0) AS BIGINT) AS pairs, CAST(COALESCE(played, 0) AS BIGINT) AS played,
    CAST(COALESCE(a_half_points, 0) AS BIGINT) AS a_half_points,
    CAST(COALESCE(a_goals, 0) AS BIGINT) AS a_goals, CAST(COALESCE(b_goals, 0) AS BIGINT) AS b_goals
FROM ties LEFT JOIN series ON series.id = series_id
WHERE tournament_id = @tournament_id AND round > @after_round AND round <= @last_round ORDER BY round, slot;

-- name: Legs :many
SELECT slot, matches.id, home_owner, home_goals, away_goals, home_forfeit, away_forfeit, winner
FROM ties JOIN matches ON matches.series_id = ties.series_id AND matches.series_id <> ''
WHERE tournament_id = @tournament_id AND round = @round AND slot >= @from_slot AND slot < @to_slot ORDER BY slot, turn;

-- name: AnyTournamentRunning :one
SELECT EXISTS (SELECT 1 FROM tournaments WHERE status = 'running');

-- name: ForfeitedLegs :many
SELECT round, slot, home_owner, home_forfeit, away_forfeit
FROM ties JOIN matches ON matches.series_id = ties.series_id AND matches.series_id <> ''
WHERE tournament_id = @tournament_id AND round > @after_round AND round <= @last_round
    AND (home_forfeit <> '' OR away_forfeit <> '');

-- name: TieOfSeries :one
SELECT tournament_id, name, ties.round, slot FROM ties JOIN tournaments ON tournaments.id = tournament_id WHERE series_id = $1;

-- Every team that is not disabled, with its active version in a league, in the order of EligibleVersions.
-- name: Candidates :many
SELECT teams.id, name, CAST(COALESCE(number, 0) AS BIGINT) AS number, CAST(COALESCE(hash, '') AS TEXT) AS hash,
    CAST(COALESCE(published_at, 0) AS BIGINT) AS published_at
FROM teams LEFT JOIN team_leagues ON team_id = teams.id AND team_leagues.league = @league
    LEFT JOIN versions ON owner = teams.id AND number = active_version
WHERE NOT disabled ORDER BY COALESCE(rating - CAST(@caution AS BIGINT) * uncertainty, 0) DESC, versions.id;

-- The mean CPU time of a version's latest official matches, in microseconds, or 0.
-- name: RecentCPU :one
SELECT CAST(COALESCE(AVG(cpu), 0) AS BIGINT) FROM (
    SELECT CASE WHEN home_owner = team_id THEN home_cpu ELSE away_cpu END AS cpu
    FROM appearances CROSS JOIN matches
    WHERE team_id = @team_id AND appearances.played_at >= @since AND matches.id = match_id AND home_cpu > 0
        AND CASE WHEN home_owner = team_id THEN home_version ELSE away_version END = CAST(@version AS BIGINT)
    ORDER BY appearances.played_at DESC LIMIT 8
) AS latest;
