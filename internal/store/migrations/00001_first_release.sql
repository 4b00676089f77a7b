-- One schema for SQLite and PostgreSQL. Times are milliseconds since 1970, and 0 means "not yet".
-- An owner is a team's id or a boss's key. Source code is BYTEA because PostgreSQL's TEXT cannot hold a NUL.

-- +goose Up
CREATE TABLE teams (
    id             TEXT PRIMARY KEY,
    name           TEXT NOT NULL,
    name_key       TEXT NOT NULL UNIQUE, -- the name with case and width folded
    password_hash  TEXT NOT NULL,
    key_hash       TEXT NOT NULL UNIQUE,
    disabled       BOOLEAN NOT NULL DEFAULT FALSE,
    draft_hash     TEXT NOT NULL,
    active_version BIGINT NOT NULL DEFAULT 0, -- a version's number
    bosses_cleared BIGINT NOT NULL DEFAULT 0,
    created_at     BIGINT NOT NULL
);

-- What a team has lately asked of the server.
CREATE TABLE quotas (
    team_id           TEXT PRIMARY KEY REFERENCES teams (id),
    cooldown_until    BIGINT NOT NULL DEFAULT 0,
    playing_until     BIGINT NOT NULL DEFAULT 0, -- renewed while a simulation runs
    asked_cpu_paid_at BIGINT NOT NULL DEFAULT 0, -- when the CPU that it asked for will be paid off
    match_cpu_paid_at BIGINT NOT NULL DEFAULT 0  -- the same for its official matches
);

CREATE TABLE logins (
    token_hash TEXT PRIMARY KEY,
    team_id    TEXT NOT NULL REFERENCES teams (id),
    expires_at BIGINT NOT NULL
);
CREATE INDEX logins_by_team ON logins (team_id);

CREATE TABLE sources (
    owner   TEXT NOT NULL,
    hash    TEXT NOT NULL,
    used_at BIGINT NOT NULL,
    code    BYTEA NOT NULL,
    PRIMARY KEY (owner, hash)
);

CREATE TABLE drafts (
    team_id     TEXT NOT NULL REFERENCES teams (id),
    hash        TEXT NOT NULL,
    revision    BIGINT NOT NULL, -- orders a team's drafts
    note        TEXT NOT NULL,
    diagnostics TEXT NOT NULL,   -- JSON; empty if the code has not been checked
    saved_at    BIGINT NOT NULL,
    reviewed_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (team_id, hash)
);

CREATE TABLE versions (
    id           BIGINT PRIMARY KEY,
    owner        TEXT NOT NULL,
    number       BIGINT NOT NULL,
    hash         TEXT NOT NULL,
    note         TEXT NOT NULL,
    published_at BIGINT NOT NULL,
    -- The rest is derived from pairings.
    rating       BIGINT NOT NULL,
    uncertainty  BIGINT NOT NULL,
    matches      BIGINT NOT NULL DEFAULT 0,
    placed       BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (owner, number)
);

CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
INSERT INTO counters (name, value) VALUES ('versions', 0);

-- Rated results by pair of versions, from the side of a, which has the lower id.
CREATE TABLE pairings (
    a              BIGINT NOT NULL,
    b              BIGINT NOT NULL,
    wins           BIGINT NOT NULL,
    draws          BIGINT NOT NULL,
    losses         BIGINT NOT NULL,
    ladder_matches BIGINT NOT NULL, -- the others were boss challenges
    updated_at     BIGINT NOT NULL,
    PRIMARY KEY (a, b)
);
CREATE INDEX pairings_by_b ON pairings (b);
CREATE INDEX pairings_by_time ON pairings (updated_at);

CREATE TABLE rating_points (
    version_id  BIGINT NOT NULL REFERENCES versions (id),
    matches     BIGINT NOT NULL,
    rating      BIGINT NOT NULL,
    uncertainty BIGINT NOT NULL,
    rated_at    BIGINT NOT NULL,
    PRIMARY KEY (version_id, matches)
);

-- Whole pairs of official matches between two versions: a ladder pair, a boss challenge or a tournament tie.
CREATE TABLE series (
    id            TEXT PRIMARY KEY,
    kind          TEXT NOT NULL,
    sponsor       TEXT NOT NULL, -- the team that it is played for; empty in a tournament
    a             BIGINT NOT NULL REFERENCES versions (id),
    b             BIGINT NOT NULL REFERENCES versions (id),
    secret        TEXT NOT NULL, -- the seeds derive from it
    priority      BIGINT NOT NULL,
    pairs         BIGINT NOT NULL,
    played        BIGINT NOT NULL DEFAULT 0, -- matches
    a_half_points BIGINT NOT NULL DEFAULT 0,
    a_goals       BIGINT NOT NULL DEFAULT 0,
    b_goals       BIGINT NOT NULL DEFAULT 0,
    failures      BIGINT NOT NULL DEFAULT 0,
    created_at    BIGINT NOT NULL,
    finished_at   BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX series_one_a_sponsor ON series (sponsor) WHERE finished_at = 0 AND sponsor <> '';
CREATE UNIQUE INDEX series_one_a_challenge ON series (a, b) WHERE kind = 'boss';
CREATE INDEX series_challenges ON series (sponsor, created_at) WHERE kind = 'boss';

CREATE TABLE matches (
    id            TEXT PRIMARY KEY,
    kind          TEXT NOT NULL,
    series_id     TEXT NOT NULL,   -- empty for a simulation
    turn          BIGINT NOT NULL, -- within the series, from 0
    asker         TEXT NOT NULL,   -- the team that asked for a simulation, and its side
    asker_side    TEXT NOT NULL,
    seed          TEXT NOT NULL,
    league        TEXT NOT NULL,
    rules_version BIGINT NOT NULL,
    engine        TEXT NOT NULL,
    home_owner    TEXT NOT NULL,
    home_version  BIGINT NOT NULL, -- 0 for unpublished code
    home_hash     TEXT NOT NULL,
    home_goals    BIGINT NOT NULL,
    home_forfeit  TEXT NOT NULL,   -- the reason, if any
    away_owner    TEXT NOT NULL,
    away_version  BIGINT NOT NULL,
    away_hash     TEXT NOT NULL,
    away_goals    BIGINT NOT NULL,
    away_forfeit  TEXT NOT NULL,
    winner        TEXT NOT NULL,   -- empty for a draw
    stats         TEXT NOT NULL,   -- JSON
    timeouts      TEXT NOT NULL,   -- JSON: what playing again cannot work out for itself
    digest        TEXT NOT NULL,   -- of events and op counts, so that a match can be verified without its replay
    played_at     BIGINT NOT NULL
);
CREATE UNIQUE INDEX matches_by_series ON matches (series_id, turn) WHERE series_id <> '';
CREATE INDEX matches_by_asker ON matches (asker, played_at) WHERE asker <> '';
CREATE INDEX matches_rated ON matches (played_at) WHERE kind IN ('boss', 'ladder');

CREATE TABLE replays (
    match_id    TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
    prunable_at BIGINT NOT NULL, -- when it was played; 0 if it stays as long as its match does
    data        BYTEA NOT NULL
);
CREATE INDEX replays_by_age ON replays (prunable_at) WHERE prunable_at > 0;

-- Each team's official matches in order.
CREATE TABLE appearances (
    team_id   TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    match_id  TEXT NOT NULL,
    PRIMARY KEY (team_id, played_at, match_id)
);

CREATE TABLE comparisons (
    id         TEXT PRIMARY KEY,
    team_id    TEXT NOT NULL REFERENCES teams (id),
    hash       TEXT NOT NULL,
    status     TEXT NOT NULL,
    plan       TEXT NOT NULL, -- JSON
    outcomes   TEXT NOT NULL, -- JSON
    played     BIGINT NOT NULL DEFAULT 0,
    cpu_ms     BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);
CREATE INDEX comparisons_by_team ON comparisons (team_id, created_at);
CREATE UNIQUE INDEX comparisons_one_a_team ON comparisons (team_id) WHERE status = 'running';

CREATE TABLE tournaments (
    id          TEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    format      TEXT NOT NULL,
    pairs       BIGINT NOT NULL, -- in each tie
    rounds      BIGINT NOT NULL, -- 0 until the start, if the operator left it to the format
    round       BIGINT NOT NULL DEFAULT 0,
    status      TEXT NOT NULL,
    starts_at   BIGINT NOT NULL,
    created_at  BIGINT NOT NULL
);

CREATE TABLE entrants (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    seeding       BIGINT NOT NULL, -- from 0
    version_id    BIGINT NOT NULL REFERENCES versions (id),
    PRIMARY KEY (tournament_id, seeding)
);

CREATE TABLE ties (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    round         BIGINT NOT NULL, -- from 1
    slot          BIGINT NOT NULL,
    a             BIGINT NOT NULL, -- seedings; b is -1 in a bye
    b             BIGINT NOT NULL,
    series_id     TEXT NOT NULL,   -- empty in a bye
    PRIMARY KEY (tournament_id, round, slot)
);

-- Unfinished series and comparisons, each with the queue's job for its next step.
CREATE TABLE tasks (
    id       TEXT PRIMARY KEY,
    kind     TEXT NOT NULL,
    lane     TEXT NOT NULL,
    priority BIGINT NOT NULL,
    job_id   BIGINT NOT NULL,
    due_at   BIGINT NOT NULL -- when to ask whether that job is still alive
);
