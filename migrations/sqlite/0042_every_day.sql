-- What an admin has pinned to the lobby.
ALTER TABLE site ADD COLUMN notice TEXT NOT NULL DEFAULT '';
-- A host has made a tournament for the whole site at some time.
ALTER TABLE site ADD COLUMN has_tournaments BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE site SET has_tournaments = EXISTS (SELECT 1 FROM tournaments WHERE class_id IS NULL);

-- Another is to follow a week after its start. The mark moves on to that one once this has finished.
ALTER TABLE tournaments ADD COLUMN weekly BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX tournaments_weekly ON tournaments (id) WHERE weekly;
CREATE INDEX tournaments_by_cup ON tournaments (coalesce(season_id, 0), id) WHERE status = 'FINISHED';
CREATE INDEX tournaments_by_end ON tournaments (ended_at) WHERE status = 'FINISHED';

-- A day's three positions, drawn when they are first asked for. The hands are sets of bits.
CREATE TABLE daily_puzzles (
    day      BIGINT NOT NULL,
    number   BIGINT NOT NULL CHECK (number BETWEEN 1 AND 3),
    attacker BIGINT NOT NULL,
    defender BIGINT NOT NULL,
    lead     BIGINT NOT NULL,
    best     BIGINT NOT NULL CHECK (best BETWEEN 1 AND 10),
    PRIMARY KEY (day, number)
);

CREATE TABLE daily_answers (
    player_id BIGINT NOT NULL REFERENCES players,
    day       BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    card      BIGINT NOT NULL CHECK (card BETWEEN 1 AND 10),
    is_right  BOOLEAN NOT NULL,
    -- On the answer that completes a day, how many days in a row the player has completed. Else 0.
    streak    BIGINT NOT NULL,
    PRIMARY KEY (player_id, day, number),
    FOREIGN KEY (day, number) REFERENCES daily_puzzles
);
CREATE INDEX daily_answers_by_puzzle ON daily_answers (day, number, card);

-- A member who waits for a live bluff match. Both times are site times.
CREATE TABLE bluff_seeks (
    player_id  INTEGER PRIMARY KEY REFERENCES players,
    began_at   BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX bluff_seeks_by_expiry ON bluff_seeks (expires_at);

-- Each level of the bot that a player has beaten, outside tournaments.
CREATE TABLE bluff_bots_beaten (
    player_id BIGINT NOT NULL REFERENCES players,
    level     BIGINT NOT NULL CHECK (level BETWEEN 1 AND 3),
    PRIMARY KEY (player_id, level)
);
INSERT INTO bluff_bots_beaten
SELECT DISTINCT m.challenger_id, b.bot_level FROM matches m JOIN bluffs b ON b.match_id = m.id
WHERE m.against_bot AND m.winner = 'CHALLENGER' AND m.tournament_id IS NULL;
