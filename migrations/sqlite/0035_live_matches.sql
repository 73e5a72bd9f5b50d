DROP VIEW matches_with_names;
DROP VIEW tournament_entries_with_names;
DROP VIEW push_due_tournaments;

-- A match has one deadline. A live match is one with `move_seconds`.
DROP INDEX matches_open_in_tournament;
UPDATE matches SET deadline = move_deadline WHERE move_deadline IS NOT NULL;
ALTER TABLE matches DROP COLUMN move_deadline;
CREATE INDEX matches_open_in_tournament ON matches (tournament_id)
WHERE tournament_id IS NOT NULL AND ended_at IS NULL;

-- The clock made this player's last move. A tournament's entry carries that from one game to the next.
ALTER TABLE matches ADD COLUMN challenger_missed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE matches ADD COLUMN opponent_missed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tournament_entries ADD COLUMN missed BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE tournament_entries SET missed = TRUE
WHERE missed_after = (SELECT active_at FROM players WHERE id = player_id);
ALTER TABLE tournament_entries DROP COLUMN missed_after;
UPDATE matches SET challenger_missed = TRUE
WHERE (id, challenger_id) IN (SELECT match_id, player_id FROM tournament_entries WHERE missed);
UPDATE matches SET opponent_missed = TRUE
WHERE (id, opponent_id) IN (SELECT match_id, player_id FROM tournament_entries WHERE missed);

-- What the pairing remembers of a player's games. `first_attacks` is how many more of them they
-- have attacked first than second.
ALTER TABLE tournament_entries ADD COLUMN last_opponent BIGINT;
ALTER TABLE tournament_entries ADD COLUMN attacked_first_last_time BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tournament_entries ADD COLUMN first_attacks BIGINT NOT NULL DEFAULT 0;

-- How many games in the standings a player has had against each opponent. A win raises the
-- `opponent_points` of all of them.
CREATE TABLE tournament_meetings (
    tournament_id BIGINT NOT NULL REFERENCES tournaments,
    player_id     BIGINT NOT NULL,
    opponent_id   BIGINT NOT NULL,
    games         BIGINT NOT NULL,
    PRIMARY KEY (tournament_id, player_id, opponent_id)
) WITHOUT ROWID;

CREATE VIEW counted_sides AS
SELECT id, tournament_id, first_id AS player_id, second_id AS opponent_id, 1 AS first_attacks, result
FROM tournament_games WHERE series IS NULL AND result IS NOT NULL
UNION ALL SELECT id, tournament_id, second_id, first_id, -1, result
FROM tournament_games WHERE series IS NULL AND result IS NOT NULL AND second_id IS NOT NULL;

INSERT INTO tournament_meetings
SELECT tournament_id, player_id, opponent_id, count(*) FROM counted_sides
WHERE result <> 'VOID' AND opponent_id IS NOT NULL GROUP BY 1, 2, 3;

UPDATE tournament_entries AS e SET
    first_attacks = coalesce(past.first_attacks, 0),
    last_opponent = (SELECT CASE first_id WHEN past.player_id THEN second_id ELSE first_id END
                     FROM tournament_games WHERE id = past.last_game),
    attacked_first_last_time = coalesce((SELECT first_id = past.player_id
                                         FROM tournament_games WHERE id = past.last_against_person), FALSE)
FROM (SELECT tournament_id, player_id, max(id) AS last_game,
             max(id) FILTER (WHERE opponent_id IS NOT NULL) AS last_against_person,
             sum(first_attacks) FILTER (WHERE opponent_id IS NOT NULL) AS first_attacks
      FROM counted_sides GROUP BY 1, 2) AS past
WHERE e.tournament_id = past.tournament_id AND e.player_id = past.player_id;

DROP VIEW counted_sides;

-- A deleted player has no name. A migration that adds a column to `matches` must add it here too.
CREATE VIEW matches_with_names AS
SELECT m.id, m.kind, m.status, m.challenger_id, m.opponent_id, m.against_bot, m.link_token, m.turn_id,
       m.deadline, m.scored, m.winner, m.challenger_points, m.opponent_points, m.summary,
       m.challenger_unseen, m.opponent_unseen, m.created_at, m.ended_at,
       m.tournament_id, m.move_seconds, m.challenger_missed, m.opponent_missed,
       challenger.name AS challenger_name, opponent.name AS opponent_name,
       challenger.avatar AS challenger_avatar, opponent.avatar AS opponent_avatar
FROM matches m
JOIN players challenger ON challenger.id = m.challenger_id
LEFT JOIN players opponent ON opponent.id = m.opponent_id;

CREATE VIEW tournament_entries_with_names AS
SELECT e.tournament_id, e.player_id, e.number, e.rank, e.points, e.wins, e.games, e.opponent_points,
       e.last_opponent, e.attacked_first_last_time, e.first_attacks,
       e.seed, e.place, e.paused, e.present_until, e.waiting_since, e.missed, e.match_id,
       coalesce(p.name, e.nickname) AS name, p.avatar, p.guest_until IS NOT NULL AS is_guest,
       (SELECT count(move_seconds) FROM matches WHERE challenger_id = p.id AND ended_at IS NULL)
           + (SELECT count(move_seconds) FROM matches WHERE opponent_id = p.id AND ended_at IS NULL) > 0 AS is_busy
FROM tournament_entries e JOIN players p ON p.id = e.player_id;

-- The running tournaments that each device has yet to be alerted of. A player who has paused by
-- choice, or has played and left, already knows that theirs has started.
CREATE VIEW push_due_tournaments AS
SELECT d.id AS device_id, t.id AS tournament_id FROM push_devices d, tournaments t
WHERE t.ended_at IS NULL AND t.status = 'RUNNING'
  AND (SELECT e.rank IS NOT NULL AND (e.missed OR (e.games = 0 AND NOT e.paused))
       FROM tournament_entries e WHERE e.tournament_id = t.id AND e.player_id = d.player_id)
  AND NOT EXISTS (SELECT 1 FROM push_announcements a WHERE a.device_id = d.id AND a.tournament_id = t.id);

-- A match takes its game's rows with it by a cascade, which SQLite cannot add to an existing table.
DROP TRIGGER remove_match;
CREATE TRIGGER remove_match BEFORE DELETE ON matches
BEGIN
    DELETE FROM match_seats WHERE player_id IN (OLD.challenger_id, OLD.opponent_id) AND match_id = OLD.id;
END;

-- A live duel is dealt before its attack, and has only its seed until then.
ALTER TABLE duels RENAME TO old_duels;
CREATE TABLE duels (
    match_id      INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    seed          BLOB NOT NULL CHECK (length(seed) = 32),
    -- SHA-256 of the seed.
    fingerprint   BLOB,
    salt          TEXT,
    rule          TEXT CHECK (rule IN ('HIGH', 'LOW')),
    -- Bit n is set when the hand holds card n.
    defender_hand BIGINT,
    attacker_card BIGINT CHECK (attacker_card BETWEEN 1 AND 10),
    defender_card BIGINT CHECK (defender_card BETWEEN 1 AND 10),
    CHECK (attacker_card IS NULL OR (fingerprint IS NOT NULL AND salt IS NOT NULL AND rule IS NOT NULL
                                     AND defender_hand IS NOT NULL))
);
INSERT INTO duels SELECT * FROM old_duels;
INSERT INTO duels (match_id, seed) SELECT match_id, seed FROM duel_deals;
DROP TABLE old_duels;
DROP TABLE duel_deals;
-- One hand makes one duel at most.
CREATE UNIQUE INDEX duels_by_fingerprint ON duels (fingerprint);

ALTER TABLE bluffs RENAME TO old_bluffs;
ALTER TABLE bluff_rounds RENAME TO old_bluff_rounds;
-- A bluff match, from its deal on. The match's opponent attacks first.
CREATE TABLE bluffs (
    match_id   INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    seed       BLOB NOT NULL CHECK (length(seed) = 32),
    -- The first attacker's cards. Bit n is set when the hand holds card n.
    first_hand BIGINT NOT NULL,
    -- Null in a match between two people.
    bot_level  BIGINT CHECK (bot_level BETWEEN 1 AND 3)
);

-- A round's rule is secret for as long as it has no defender's card.
CREATE TABLE bluff_rounds (
    match_id      BIGINT NOT NULL REFERENCES bluffs ON DELETE CASCADE,
    number        BIGINT NOT NULL CHECK (number BETWEEN 1 AND 4),
    attacker_card BIGINT NOT NULL CHECK (attacker_card BETWEEN 1 AND 10),
    rule          TEXT NOT NULL CHECK (rule IN ('HIGH', 'LOW')),
    -- Stored with the attack, so that the receipt fails if the rule is changed afterwards.
    seal          BLOB NOT NULL,
    defender_card BIGINT CHECK (defender_card BETWEEN 1 AND 10),
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
INSERT INTO bluffs SELECT * FROM old_bluffs;
INSERT INTO bluff_rounds SELECT * FROM old_bluff_rounds;
DROP TABLE old_bluff_rounds;
DROP TABLE old_bluffs;

-- The other players whom each viewer may see, find and challenge.
CREATE VIEW visible_players AS
SELECT viewer.id AS viewer_id, p.id, p.name, p.name_key, p.avatar, p.active_at,
       coalesce((SELECT score FROM totals WHERE player_id = p.id), 0) AS score
FROM players viewer JOIN players p ON p.id <> viewer.id
WHERE p.status = 'ACTIVE' AND p.guest_until IS NULL
  AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = viewer.id AND blocked_id = p.id)
  AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = p.id AND blocked_id = viewer.id);
