DROP VIEW viewers;
DROP VIEW visible_players;
DROP VIEW matches_with_names;

ALTER TABLE site ADD COLUMN has_classes BOOLEAN NOT NULL DEFAULT FALSE;

-- An erased class keeps its row without a name, so that its tournaments stay hidden.
CREATE TABLE classes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    status     TEXT NOT NULL DEFAULT 'ACTIVE' CHECK (status IN ('ACTIVE', 'ARCHIVED', 'ERASED')),
    -- The secret of the link by which members join, while there is one.
    join_token TEXT UNIQUE
);

-- Teachers, and the members who have joined by the link. Pupils are not listed here.
CREATE TABLE class_members (
    player_id  BIGINT NOT NULL REFERENCES players,
    class_id   BIGINT NOT NULL REFERENCES classes,
    is_teacher BOOLEAN NOT NULL,
    PRIMARY KEY (player_id, class_id)
);
CREATE INDEX class_members_by_class ON class_members (class_id, player_id);

-- A pupil's class. A pupil is an account that a roster made, and that only a slip opens.
ALTER TABLE players ADD COLUMN class_id BIGINT;
CREATE INDEX players_by_class ON players (class_id) WHERE class_id IS NOT NULL;

-- One row for each pupil. The number is text, for its leading zeros, and is empty if there is none.
CREATE TABLE roster (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    number    TEXT NOT NULL,
    real_name TEXT NOT NULL,
    slip_hash BLOB UNIQUE,
    -- How often the slip has been replaced. It goes into the code, so that no code comes twice.
    slip_number BIGINT NOT NULL DEFAULT 0
);

-- The class that a tournament is for, and a second one that plays with it.
ALTER TABLE tournaments ADD COLUMN class_id BIGINT;
ALTER TABLE tournaments ADD COLUMN other_class_id BIGINT;

-- How each viewer stands with each player. Peers may play each other: those outside classes, the
-- pupils of one class, and a class's pupils with the members who have joined it. Staff are an admin
-- who views, and a teacher with a pupil of theirs, either way round.
CREATE VIEW player_pairs AS
SELECT viewer.id AS viewer_id, p.id, p.name, p.name_key, p.avatar, p.active_at, p.status, p.guest_until,
       (p.class_id IS NOT DISTINCT FROM viewer.class_id
        OR (SELECT count(*) FROM class_members WHERE player_id = viewer.id AND class_id = p.class_id AND NOT is_teacher) > 0
        OR (SELECT count(*) FROM class_members WHERE player_id = p.id AND class_id = viewer.class_id AND NOT is_teacher) > 0
       ) AS are_peers,
       (viewer.is_admin
        OR (SELECT count(*) FROM class_members WHERE player_id = viewer.id AND class_id = p.class_id AND is_teacher) > 0
        OR (SELECT count(*) FROM class_members WHERE player_id = p.id AND class_id = viewer.class_id AND is_teacher) > 0
       ) AS has_staff
FROM players viewer, players p;

-- The other players whom each viewer may find and challenge.
CREATE VIEW visible_players AS
SELECT p.viewer_id, p.id, p.name, p.name_key, p.avatar, p.active_at,
       coalesce((SELECT score FROM totals WHERE player_id = p.id), 0) AS score
FROM player_pairs p
WHERE p.id <> p.viewer_id AND p.status = 'ACTIVE' AND p.guest_until IS NULL AND p.are_peers
  AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = p.viewer_id AND blocked_id = p.id)
  AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = p.id AND blocked_id = p.viewer_id);

CREATE VIEW matches_with_names AS
SELECT m.id, m.kind, m.status, m.challenger_id, m.opponent_id, m.against_bot, m.link_token, m.turn_id,
       m.deadline, m.scored, m.winner, m.challenger_points, m.opponent_points, m.summary,
       m.challenger_unseen, m.opponent_unseen, m.created_at, m.ended_at, m.tournament_id, m.move_seconds,
       m.challenger_missed, m.opponent_missed, m.challenger_moved, m.opponent_moved, m.held,
       CASE WHEN m.tournament_id IS NULL THEN challenger.name ELSE (
           SELECT CASE WHEN rank IS NOT NULL THEN coalesce(nickname, challenger.name) END FROM tournament_entries
           WHERE tournament_id = m.tournament_id AND player_id = m.challenger_id) END AS challenger_name,
       CASE WHEN m.tournament_id IS NULL THEN opponent.name ELSE (
           SELECT CASE WHEN rank IS NOT NULL THEN coalesce(nickname, opponent.name) END FROM tournament_entries
           WHERE tournament_id = m.tournament_id AND player_id = m.opponent_id) END AS opponent_name,
       challenger.avatar AS challenger_avatar, opponent.avatar AS opponent_avatar,
       challenger.class_id IS NOT NULL OR opponent.class_id IS NOT NULL AS has_pupil
FROM matches m
JOIN players challenger ON challenger.id = m.challenger_id
LEFT JOIN players opponent ON opponent.id = m.opponent_id;

-- What the header of every page shows about a player, apart from what depends on the time.
CREATE VIEW viewers AS
SELECT p.id, p.name, p.avatar, p.is_admin, p.is_admin OR p.is_host AS may_host, p.guest_until IS NOT NULL AS is_guest,
       p.class_id AS pupil_of, (SELECT count(*) FROM class_members WHERE player_id = p.id) > 0 AS has_classes,
       coalesce((SELECT score FROM totals WHERE player_id = p.id), 0) AS score,
       (SELECT count(*) FROM matches WHERE challenger_id = p.id AND challenger_unseen AND status = 'FINISHED')
           + (SELECT count(*) FROM matches WHERE opponent_id = p.id AND opponent_unseen) AS unseen,
       CAST((SELECT coalesce(sum(CASE WHEN scored THEN challenger_points END), 0) FROM matches
             WHERE challenger_id = p.id AND challenger_unseen)
            + (SELECT coalesce(sum(CASE WHEN scored THEN opponent_points END), 0) FROM matches
               WHERE opponent_id = p.id AND opponent_unseen) AS BIGINT) AS unseen_points,
       (SELECT coalesce(max(number), 0) FROM events WHERE topic = 'player:' || p.id) AS news,
       called.tournament_id AS called_to, called.called_until
FROM players p LEFT JOIN tournament_entries called ON called.player_id = p.id AND called.called_until IS NOT NULL
WHERE p.status = 'ACTIVE';
