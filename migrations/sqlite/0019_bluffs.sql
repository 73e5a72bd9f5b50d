-- A bluff match, from its deal on. The match's opponent attacks first.
CREATE TABLE bluffs (
    match_id   INTEGER PRIMARY KEY REFERENCES matches,
    seed       BLOB NOT NULL CHECK (length(seed) = 32),
    -- The first attacker's cards. Bit n is set when the hand holds card n.
    first_hand BIGINT NOT NULL,
    -- Null in a match between two people.
    bot_level  BIGINT CHECK (bot_level BETWEEN 1 AND 3)
);

-- A round's rule is secret for as long as it has no defender's card.
CREATE TABLE bluff_rounds (
    match_id      BIGINT NOT NULL REFERENCES bluffs,
    number        BIGINT NOT NULL CHECK (number BETWEEN 1 AND 4),
    attacker_card BIGINT NOT NULL CHECK (attacker_card BETWEEN 1 AND 10),
    rule          TEXT NOT NULL CHECK (rule IN ('HIGH', 'LOW')),
    -- Stored with the attack, so that the receipt fails if the rule is changed afterwards.
    seal          BLOB NOT NULL,
    defender_card BIGINT CHECK (defender_card BETWEEN 1 AND 10),
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

-- How often a player has bluffed against people. Only rounds whose rule has been revealed count.
CREATE TABLE bluff_habits (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    attacks   BIGINT NOT NULL,
    bluffs    BIGINT NOT NULL
);
