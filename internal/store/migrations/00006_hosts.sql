-- The people who run an arena, what they have done, and what they have set.

-- +goose Up
CREATE TABLE hosts (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    created_at    BIGINT NOT NULL
);

CREATE TABLE host_logins (
    token_hash TEXT PRIMARY KEY,
    host_id    TEXT NOT NULL REFERENCES hosts (id),
    expires_at BIGINT NOT NULL
);

-- Links that create the first host.
CREATE TABLE host_invitations (
    token_hash TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

-- The host's log.
CREATE TABLE host_actions (
    id      TEXT PRIMARY KEY, -- the same for a form that is sent twice
    done_at BIGINT NOT NULL,
    host    TEXT NOT NULL,    -- a name; empty for the command line
    subject TEXT NOT NULL,    -- the id of the team or tournament, if there is one
    what    TEXT NOT NULL     -- JSON: a message's id and arguments
);
CREATE INDEX host_actions_by_time ON host_actions (done_at);

-- The latest secrets that a host's page made for each team. They derive from the action and the host's login token,
-- which is not stored, so only that login can show them again.
CREATE TABLE cards (
    team_id       TEXT PRIMARY KEY REFERENCES teams (id),
    action_id     TEXT NOT NULL,
    place         BIGINT NOT NULL, -- among that action's cards, from 0
    login_hash    TEXT NOT NULL,
    password_hash TEXT NOT NULL    -- as it was then, to tell whether the team has changed it
);

-- A setting that has no row has its default.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
