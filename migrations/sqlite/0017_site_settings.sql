-- An empty name stands for the built-in one, in the reader's language.
ALTER TABLE site ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE site ADD COLUMN contact TEXT NOT NULL DEFAULT '';
ALTER TABLE site ADD COLUMN privacy_text TEXT NOT NULL DEFAULT '';
ALTER TABLE site ADD COLUMN blackjack BOOLEAN NOT NULL DEFAULT TRUE;
-- Counts the changes to these four, so that a node can tell which of two copies is newer.
ALTER TABLE site ADD COLUMN version BIGINT NOT NULL DEFAULT 0;

ALTER TABLE players ADD COLUMN name_locked BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX admins_by_status ON players (status) WHERE is_admin;

-- The links that make the first admin. Only their SHA-256 is kept.
CREATE TABLE setup_links (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash BLOB NOT NULL UNIQUE
);
