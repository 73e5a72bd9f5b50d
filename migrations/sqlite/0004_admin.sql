-- A player has one reset link at most. Only its SHA-256 is kept.
CREATE TABLE password_resets (
    player_id  INTEGER PRIMARY KEY REFERENCES players,
    token_hash BLOB NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

-- It names players by id alone, so that deleting an account leaves no name behind.
CREATE TABLE admin_actions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Null when the operator used the command line.
    admin_id   BIGINT REFERENCES players,
    action     TEXT NOT NULL,
    player_id  BIGINT REFERENCES players,
    created_at BIGINT NOT NULL
);
