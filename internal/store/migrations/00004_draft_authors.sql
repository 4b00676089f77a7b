-- +goose Up
ALTER TABLE drafts ADD COLUMN saved_by TEXT NOT NULL DEFAULT ''; -- 'owner', 'agent', or empty if not known
ALTER TABLE drafts ADD COLUMN shelf BIGINT NOT NULL DEFAULT 0; -- only drafts on the same shelf push each other out
