-- An identity is a provider and its id for the person, as text. Nothing else of theirs is kept.
CREATE TABLE identities (
    provider  TEXT NOT NULL CHECK (provider IN ('google', 'kakao', 'naver')),
    subject   TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (provider, subject),
    UNIQUE (player_id, provider)
) WITHOUT ROWID;

-- The SHA-256 of each `state` that has come back, so that none comes back twice.
CREATE TABLE spent_states (
    state_hash BLOB NOT NULL PRIMARY KEY,
    expires_at BIGINT NOT NULL
) WITHOUT ROWID;

-- Someone whom a provider has vouched for, and who has yet to confirm a name.
CREATE TABLE newcomers (
    ticket_hash BLOB NOT NULL PRIMARY KEY,
    provider    TEXT NOT NULL,
    subject     TEXT NOT NULL,
    expires_at  BIGINT NOT NULL
) WITHOUT ROWID;
