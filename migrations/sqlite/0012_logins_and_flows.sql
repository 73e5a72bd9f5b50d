ALTER TABLE players RENAME COLUMN standing TO status;

-- The session's data as JSON, which now also says when the login began and was last extended.
ALTER TABLE logins ADD COLUMN data TEXT NOT NULL DEFAULT '{}';
UPDATE logins SET data = '{"login":{"player":' || player_id || ',"started_at":' || created_at
                      || ',"extended_at":' || (expires_at - 30 * 86400) || '}}';
ALTER TABLE logins DROP COLUMN created_at;

-- Something that a browser has begun and can finish once, such as a social login.
CREATE TABLE flows (
    -- SHA-256 of the token in the browser's cookie.
    token_hash BLOB NOT NULL PRIMARY KEY,
    kind       TEXT NOT NULL,
    -- JSON until the flow is finished, and then null.
    data       TEXT,
    -- The player that finishing the flow led to.
    player_id  BIGINT REFERENCES players,
    expires_at BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX flows_by_expiry ON flows (expires_at);
CREATE INDEX flows_by_player ON flows (player_id) WHERE player_id IS NOT NULL;

-- These held social logins that were half done, for 30 minutes at most.
DROP TABLE spent_states;
DROP TABLE newcomers;

-- The readiness check writes here to learn whether writing works.
CREATE TABLE write_probes (
    id     BIGINT NOT NULL PRIMARY KEY CHECK (id = 1),
    probes BIGINT NOT NULL
);
INSERT INTO write_probes (id, probes) VALUES (1, 0);
ALTER TABLE site DROP COLUMN probes;
