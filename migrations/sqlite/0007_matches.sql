-- What all two-player games share. It holds no secret of any game: each kind keeps its own state
-- in a table of its own.
CREATE TABLE matches (
    id                INTEGER PRIMARY KEY AUTOINCREMENT,
    kind              TEXT NOT NULL,
    -- PLAYING is for a game of several moves, once its challenge has been accepted.
    status            TEXT NOT NULL CHECK (status IN ('WAITING', 'PLAYING', 'FINISHED', 'CANCELLED', 'DECLINED', 'EXPIRED')),
    challenger_id     BIGINT NOT NULL REFERENCES players,
    -- Null against the bot, and in a link that nobody has accepted.
    opponent_id       BIGINT REFERENCES players,
    against_bot       BOOLEAN NOT NULL,
    link_token        TEXT,
    -- The player whom the match waits for, and the time by which they must move.
    turn_id           BIGINT,
    deadline          BIGINT NOT NULL,
    -- Whether the points count towards the players' scores.
    scored            BOOLEAN NOT NULL,
    -- Null in a draw.
    winner            TEXT CHECK (winner IN ('CHALLENGER', 'OPPONENT')),
    challenger_points BIGINT NOT NULL DEFAULT 0,
    opponent_points   BIGINT NOT NULL DEFAULT 0,
    -- What a list shows of a finished match, as JSON in a form that its kind chooses.
    summary           TEXT,
    -- The match has ended, and this player has yet to look.
    challenger_unseen BOOLEAN NOT NULL DEFAULT FALSE,
    opponent_unseen   BOOLEAN NOT NULL DEFAULT FALSE,
    created_at        BIGINT NOT NULL,
    ended_at          BIGINT,
    CHECK (challenger_id <> opponent_id),
    CHECK ((status IN ('WAITING', 'PLAYING')) = (ended_at IS NULL)),
    CHECK ((status = 'FINISHED') = (summary IS NOT NULL)),
    CHECK (status = 'FINISHED' OR (winner IS NULL AND challenger_points = 0 AND opponent_points = 0)),
    CHECK (turn_id IS NULL OR (ended_at IS NULL AND turn_id IN (challenger_id, opponent_id))),
    CHECK (NOT against_bot OR (opponent_id IS NULL AND NOT scored)),
    CHECK (against_bot OR opponent_id IS NOT NULL OR (link_token IS NOT NULL AND status <> 'FINISHED'))
);

INSERT INTO matches (id, kind, status, challenger_id, opponent_id, against_bot, link_token, turn_id,
                     deadline, scored, winner, challenger_points, opponent_points, summary,
                     challenger_unseen, created_at, ended_at)
SELECT id, 'DUEL', status, attacker_id, defender_id, practice, link_token,
       CASE WHEN status = 'WAITING' THEN defender_id END,
       expires_at, NOT practice,
       CASE attacker_sign WHEN 1 THEN 'CHALLENGER' WHEN -1 THEN 'OPPONENT' END,
       attacker_sign * attacker_card, -attacker_sign * coalesce(defender_card, 0),
       '["' || rule || '",' || attacker_card || ',' || defender_card || ']',
       unseen, created_at, ended_at
FROM (SELECT *, CASE WHEN defender_card IS NULL OR defender_card = attacker_card THEN 0
                     WHEN (attacker_card > defender_card) = (rule = 'HIGH') THEN 1
                     ELSE -1 END AS attacker_sign
      FROM games) AS judged;

-- The id of a game that has been deleted is never used again.
DELETE FROM sqlite_sequence WHERE name = 'matches';
INSERT INTO sqlite_sequence (name, seq) SELECT 'matches', seq FROM sqlite_sequence WHERE name = 'games';

-- A deleted player has no name. A migration that adds a column to `matches` must add it here too.
CREATE VIEW matches_with_names AS
SELECT m.id, m.kind, m.status, m.challenger_id, m.opponent_id, m.against_bot, m.link_token, m.turn_id,
       m.deadline, m.scored, m.winner, m.challenger_points, m.opponent_points, m.summary,
       m.challenger_unseen, m.opponent_unseen, m.created_at, m.ended_at,
       challenger.name AS challenger_name, opponent.name AS opponent_name
FROM matches m
JOIN players challenger ON challenger.id = m.challenger_id
LEFT JOIN players opponent ON opponent.id = m.opponent_id;
