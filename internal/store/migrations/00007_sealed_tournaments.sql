-- +goose Up
ALTER TABLE tournaments ADD COLUMN sealed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tournaments ADD COLUMN revealed BIGINT NOT NULL DEFAULT 0; -- rounds
ALTER TABLE tournaments ADD COLUMN by_choice BOOLEAN NOT NULL DEFAULT FALSE; -- only its chosen_teams are entered

CREATE TABLE chosen_teams (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    team_id       TEXT NOT NULL REFERENCES teams (id),
    PRIMARY KEY (tournament_id, team_id)
);

-- The ties whose matches only a host may see. Every query that can return a tournament's match leaves these out.
CREATE VIEW sealed_ties AS
SELECT ties.series_id FROM ties JOIN tournaments ON tournaments.id = ties.tournament_id
WHERE tournaments.sealed AND ties.round > tournaments.revealed AND ties.series_id <> '';

-- In microseconds; 0 if it is not known. A tournament's length is estimated from these.
ALTER TABLE matches ADD COLUMN home_cpu BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN away_cpu BIGINT NOT NULL DEFAULT 0;
