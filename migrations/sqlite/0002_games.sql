-- The seed of each player's unplayed hand.
CREATE TABLE hands (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    seed      BLOB NOT NULL CHECK (length(seed) = 32)
);

CREATE TABLE games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    status        TEXT NOT NULL CHECK (status IN ('WAITING', 'FINISHED', 'CANCELLED', 'DECLINED', 'EXPIRED')),
    practice      BOOLEAN NOT NULL DEFAULT FALSE,
    link_token    TEXT,
    attacker_id   BIGINT NOT NULL REFERENCES players,
    -- Null in practice, and in a link that nobody has accepted.
    defender_id   BIGINT REFERENCES players,
    seed          BLOB NOT NULL CHECK (length(seed) = 32),
    -- SHA-256 of the seed. Being unique, it lets one hand make one game.
    hand_id       BLOB NOT NULL UNIQUE,
    salt          TEXT NOT NULL,
    rule          TEXT NOT NULL CHECK (rule IN ('HIGH', 'LOW')),
    -- Bit n is set when the hand holds card n.
    defender_hand BIGINT NOT NULL,
    attacker_card BIGINT NOT NULL CHECK (attacker_card BETWEEN 1 AND 10),
    defender_card BIGINT CHECK (defender_card BETWEEN 1 AND 10),
    -- The game has ended, and the attacker has yet to look.
    unseen        BOOLEAN NOT NULL DEFAULT FALSE,
    created_at    BIGINT NOT NULL,
    expires_at    BIGINT NOT NULL,
    ended_at      BIGINT,
    CHECK (attacker_id <> defender_id),
    CHECK ((status = 'FINISHED') = (defender_card IS NOT NULL)),
    CHECK ((status = 'WAITING') = (ended_at IS NULL)),
    CHECK (NOT practice OR (defender_id IS NULL AND status = 'FINISHED')),
    CHECK (practice OR defender_id IS NOT NULL OR (link_token IS NOT NULL AND status <> 'FINISHED'))
);
CREATE INDEX games_sent ON games (attacker_id, id);
CREATE INDEX games_received ON games (defender_id, id);
CREATE INDEX games_waiting_sent ON games (attacker_id, id, defender_id, expires_at) WHERE status = 'WAITING';
CREATE INDEX games_waiting_received ON games (defender_id, id, attacker_id, expires_at) WHERE status = 'WAITING';
CREATE INDEX games_waiting_by_expiry ON games (expires_at) WHERE status = 'WAITING';
CREATE INDEX games_unseen ON games (attacker_id, id) WHERE unseen;
CREATE UNIQUE INDEX games_by_link ON games (link_token) WHERE link_token IS NOT NULL;

CREATE TABLE blocks (
    blocker_id BIGINT NOT NULL REFERENCES players,
    blocked_id BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (blocker_id, blocked_id),
    CHECK (blocker_id <> blocked_id)
) WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);

-- The tables below are tallies of the scored games, so that no page has to add games up.

-- One row a pair, the lower id first.
CREATE TABLE rivalries (
    low_id       BIGINT NOT NULL REFERENCES players,
    high_id      BIGINT NOT NULL REFERENCES players,
    low_wins     BIGINT NOT NULL,
    high_wins    BIGINT NOT NULL,
    draws        BIGINT NOT NULL,
    last_day     BIGINT NOT NULL,
    games_on_day BIGINT NOT NULL,
    PRIMARY KEY (low_id, high_id),
    CHECK (low_id < high_id)
) WITHOUT ROWID;

-- A player's score after their first, second, … scored game.
CREATE TABLE score_history (
    player_id BIGINT NOT NULL REFERENCES players,
    number    BIGINT NOT NULL,
    score     BIGINT NOT NULL,
    scored_at BIGINT NOT NULL,
    PRIMARY KEY (player_id, number)
) WITHOUT ROWID;

-- Points won in this week and the last. A week is named by its Monday.
CREATE TABLE weekly_scores (
    player_id BIGINT NOT NULL REFERENCES players,
    week      BIGINT NOT NULL,
    score     BIGINT NOT NULL,
    PRIMARY KEY (player_id, week)
) WITHOUT ROWID;

CREATE TABLE daily_games (
    day   BIGINT NOT NULL PRIMARY KEY,
    games BIGINT NOT NULL
) WITHOUT ROWID;
