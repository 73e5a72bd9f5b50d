-- Times are seconds since the Unix epoch. Days are counted from 1970-01-01 in the site's zone.

CREATE TABLE players (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT,
    -- The name without case, width or Unicode form.
    name_key      TEXT UNIQUE,
    password_hash TEXT,
    standing      TEXT NOT NULL DEFAULT 'ACTIVE' CHECK (standing IN ('ACTIVE', 'SUSPENDED', 'DELETED')),
    is_admin      BOOLEAN NOT NULL DEFAULT FALSE,
    score         BIGINT NOT NULL DEFAULT 0,
    wins          BIGINT NOT NULL DEFAULT 0,
    losses        BIGINT NOT NULL DEFAULT 0,
    draws         BIGINT NOT NULL DEFAULT 0,
    streak        BIGINT NOT NULL DEFAULT 0,
    best_streak   BIGINT NOT NULL DEFAULT 0,
    -- Counts the changes to the player's games, so that a poll can ask for what is newer.
    news          BIGINT NOT NULL DEFAULT 0,
    news_game_id  BIGINT,
    created_at    BIGINT NOT NULL,
    active_at     BIGINT NOT NULL,
    CHECK ((standing = 'DELETED') = (name IS NULL)),
    CHECK ((name IS NULL) = (name_key IS NULL))
);
CREATE INDEX players_by_activity ON players (active_at DESC, id DESC) WHERE standing = 'ACTIVE';

CREATE TABLE logins (
    -- SHA-256 of the cookie's id, so that a backup holds no usable login.
    id_hash    BLOB NOT NULL PRIMARY KEY,
    player_id  BIGINT NOT NULL REFERENCES players,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX logins_by_player ON logins (player_id);
CREATE INDEX logins_by_expiry ON logins (expires_at);

CREATE TABLE site (
    id        BIGINT NOT NULL PRIMARY KEY CHECK (id = 1),
    signup    TEXT NOT NULL CHECK (signup IN ('OPEN', 'INVITATION', 'CLOSED')),
    -- The readiness check writes here to learn whether writing works.
    probes    BIGINT NOT NULL DEFAULT 0
);
INSERT INTO site (id, signup) VALUES (1, 'OPEN');

CREATE TABLE invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    token      TEXT NOT NULL UNIQUE,
    uses       BIGINT NOT NULL DEFAULT 0,
    max_uses   BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    CHECK (uses BETWEEN 0 AND max_uses)
);
CREATE INDEX invitations_by_expiry ON invitations (expires_at);
