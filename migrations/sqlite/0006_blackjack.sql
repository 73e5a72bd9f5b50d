CREATE TABLE blackjack_seats (
    player_id  BIGINT NOT NULL REFERENCES players,
    table_name TEXT NOT NULL CHECK (table_name IN ('casino', 'classic')),
    -- Counts the moves made. A move must name it.
    version    BIGINT NOT NULL CHECK (version > 0),
    -- The engine's JSON. It holds the shoe and the hole card, so nothing may show it.
    state      TEXT NOT NULL,
    last_bet   BIGINT NOT NULL CHECK (last_bet > 0),
    PRIMARY KEY (player_id, table_name)
);

-- Each player's latest rounds at each table.
CREATE TABLE blackjack_rounds (
    player_id  BIGINT NOT NULL REFERENCES players,
    table_name TEXT NOT NULL CHECK (table_name IN ('casino', 'classic')),
    -- The seat's version once the round was over.
    version    BIGINT NOT NULL,
    hand       TEXT NOT NULL,
    -- Empty without a split.
    split_hand TEXT NOT NULL,
    dealer     TEXT NOT NULL,
    staked     BIGINT NOT NULL CHECK (staked >= 0),
    net        BIGINT NOT NULL,
    balance    BIGINT NOT NULL CHECK (balance >= 0),
    ended_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, table_name, version)
);

-- Each player's best: one peak at the casino table, and ten saved runs at the classic table.
CREATE TABLE blackjack_records (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  BIGINT NOT NULL REFERENCES players,
    table_name TEXT NOT NULL CHECK (table_name IN ('casino', 'classic')),
    balance    BIGINT NOT NULL CHECK (balance > 0),
    -- The length of a saved run. A peak has none.
    rounds     BIGINT CHECK ((rounds IS NULL) = (table_name = 'casino')),
    created_at BIGINT NOT NULL
);
CREATE INDEX blackjack_records_by_rank ON blackjack_records (table_name, balance DESC, rounds, id DESC);
CREATE INDEX blackjack_records_by_player ON blackjack_records (player_id, table_name, balance DESC, rounds, id DESC);
