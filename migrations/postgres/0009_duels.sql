-- The state of a one-card duel, from the attack on. The attacker is the match's challenger.
CREATE TABLE duels (
    match_id      BIGINT PRIMARY KEY REFERENCES matches,
    seed          BYTEA NOT NULL CHECK (length(seed) = 32),
    -- SHA-256 of the seed.
    fingerprint   BYTEA NOT NULL,
    salt          TEXT NOT NULL,
    rule          TEXT NOT NULL CHECK (rule IN ('HIGH', 'LOW')),
    -- Bit n is set when the hand holds card n.
    defender_hand BIGINT NOT NULL,
    attacker_card BIGINT NOT NULL CHECK (attacker_card BETWEEN 1 AND 10),
    defender_card BIGINT CHECK (defender_card BETWEEN 1 AND 10)
);

INSERT INTO duels (match_id, seed, fingerprint, salt, rule, defender_hand, attacker_card, defender_card)
SELECT id, seed, hand_id, salt, rule, defender_hand, attacker_card, defender_card FROM games;

DROP TABLE games;

-- One hand makes one duel at most.
CREATE UNIQUE INDEX duels_by_fingerprint ON duels (fingerprint);
