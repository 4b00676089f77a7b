-- +goose Up
ALTER TABLE entrants ADD COLUMN withdrawn_in BIGINT NOT NULL DEFAULT 0; -- the round
ALTER TABLE ties ADD COLUMN a_withdrew BOOLEAN NOT NULL DEFAULT FALSE;  -- before this tie was decided
ALTER TABLE ties ADD COLUMN b_withdrew BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX ties_by_series ON ties (series_id);
