DROP TABLE form_answers;

-- The forms that browsers have just sent, so that a second tap goes where the first one led.
CREATE TABLE sent_forms (
    -- A hash of the request's address and body.
    form_hash    BLOB NOT NULL PRIMARY KEY,
    cookies_hash BLOB NOT NULL,
    -- Null while the first request runs.
    location     TEXT,
    notice       TEXT,
    -- The login and the cookie `last-form` that the form left its browser with.
    login_hash   BLOB,
    last_form    TEXT,
    expires_at   BIGINT NOT NULL
);
CREATE INDEX sent_forms_by_expiry ON sent_forms (expires_at);

-- A finished flow was kept to recognise a second tap, and is now deleted at once.
DELETE FROM flows WHERE data IS NULL;
DROP INDEX flows_by_player;
ALTER TABLE flows DROP COLUMN player_id;

-- Release a1dca24 stored only the whole stake of a round, which now counts as its bet or two bets.
UPDATE blackjack_rounds
SET opening_bet = CASE WHEN split_hand = '' THEN staked ELSE staked / 2 END, insurance = 0
WHERE opening_bet IS NULL OR insurance IS NULL;

-- That release also let in both O'Brien and O’Brien, which now have one key. Each logs in by the
-- exact name.
CREATE INDEX players_by_name ON players (name);
