-- +goose Up
ALTER TABLE matches ADD COLUMN drill TEXT NOT NULL DEFAULT 'null'; -- JSON: the position that a simulation started from
