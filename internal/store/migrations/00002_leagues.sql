-- Everything that is played or rated belongs to a league, and all that was stored before is wood's.

-- +goose Up
ALTER TABLE versions ADD COLUMN league TEXT NOT NULL DEFAULT 'wood';
ALTER TABLE pairings ADD COLUMN league TEXT NOT NULL DEFAULT 'wood';
ALTER TABLE series ADD COLUMN league TEXT NOT NULL DEFAULT 'wood';
ALTER TABLE comparisons ADD COLUMN league TEXT NOT NULL DEFAULT 'wood';
ALTER TABLE tournaments ADD COLUMN league TEXT NOT NULL DEFAULT 'wood';

-- How a team stands in each league that it has published in.
CREATE TABLE team_leagues (
    team_id        TEXT NOT NULL REFERENCES teams (id),
    league         TEXT NOT NULL,
    active_version BIGINT NOT NULL, -- a version's number
    bosses_cleared BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (team_id, league)
);
INSERT INTO team_leagues (team_id, league, active_version, bosses_cleared)
SELECT id, 'wood', active_version, bosses_cleared FROM teams WHERE active_version > 0;
ALTER TABLE teams DROP COLUMN active_version;
ALTER TABLE teams DROP COLUMN bosses_cleared;

DROP INDEX series_one_a_sponsor;
CREATE UNIQUE INDEX series_one_a_sponsor ON series (sponsor, league) WHERE finished_at = 0 AND sponsor <> '';
DROP INDEX matches_rated;
CREATE INDEX matches_rated ON matches (league, played_at) WHERE kind IN ('boss', 'ladder');
