-- Names that look alike share this key. It is not unique, since earlier versions allowed them.
-- It is null until the site has indexed the name, which it does when it starts.
ALTER TABLE players ADD COLUMN lookalike_key TEXT;
UPDATE players SET lookalike_key = '' WHERE name IS NULL;
CREATE INDEX players_by_lookalike_key ON players (lookalike_key);

-- Each name from every one of its letters on, spelled in jamo and in initial consonants. A search
-- for any part of a name is then a search for the start of a term.
CREATE TABLE name_terms (
    -- 0 for a term that starts where the name does, and 1 for the others.
    tier      BIGINT NOT NULL,
    term      TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (tier, term, player_id)
) WITHOUT ROWID;
CREATE INDEX name_terms_by_player ON name_terms (player_id);
