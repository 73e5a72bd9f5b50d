DROP VIEW viewers;
DROP VIEW matches_with_names;
DROP VIEW tournament_entries_with_names;

-- What admins have added to the filter for names, with commas between the words.
ALTER TABLE site ADD COLUMN blocked_words TEXT NOT NULL DEFAULT '';
ALTER TABLE site ADD COLUMN allowed_words TEXT NOT NULL DEFAULT '';

-- The member may host tournaments, without being an admin.
ALTER TABLE players ADD COLUMN is_host BOOLEAN NOT NULL DEFAULT FALSE;

-- Guests can share a name, so a guest's key ends in a control character and a text of their own.
UPDATE players SET name_key = name_key || char(1) || id WHERE guest_until IS NOT NULL;

-- The player has made a move, and not only the clock for them. Matches that have ended count as played.
ALTER TABLE matches ADD COLUMN challenger_moved BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE matches ADD COLUMN opponent_moved BOOLEAN NOT NULL DEFAULT TRUE;
UPDATE matches SET
    challenger_moved = id IN (SELECT match_id FROM bluff_rounds WHERE match_id = id AND defender_card IS NOT NULL)
                       OR id IN (SELECT match_id FROM duels WHERE match_id = id AND attacker_card IS NOT NULL),
    opponent_moved = id IN (SELECT match_id FROM bluff_rounds WHERE match_id = id)
WHERE status IN ('WAITING', 'PLAYING');
-- The match's clock stands still, since its tournament is on hold.
ALTER TABLE matches ADD COLUMN held BOOLEAN NOT NULL DEFAULT FALSE;

-- A tournament that has begun keeps the order that it began with.
ALTER TABLE tournaments ADD COLUMN ranked_by_points BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE tournaments SET ranked_by_points = TRUE WHERE status <> 'LOBBY';
-- The site time until which a request vouches that the room can reach the site. After it, the
-- tournament is held by silence, and goes on by itself at the next request.
ALTER TABLE tournaments ADD COLUMN heard_until BIGINT NOT NULL DEFAULT 0;
UPDATE tournaments SET heard_until = (SELECT milliseconds / 1000 + 30 FROM site_time) WHERE ended_at IS NULL;
ALTER TABLE tournaments ADD COLUMN held_by_silence BOOLEAN NOT NULL DEFAULT FALSE;
-- Guests pick from generated names, and type nothing.
ALTER TABLE tournaments ADD COLUMN generated_names BOOLEAN NOT NULL DEFAULT FALSE;
-- A private copy for hosts, whose guests are simulated. It is deleted whole at this site time.
ALTER TABLE tournaments ADD COLUMN rehearsal_until BIGINT;
CREATE INDEX tournaments_rehearsed ON tournaments (rehearsal_until) WHERE rehearsal_until IS NOT NULL;
-- Either keeps the tournament off profiles and seasons. `voided` keeps it off the lists too.
ALTER TABLE tournaments ADD COLUMN voided BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tournaments ADD COLUMN has_simulated_players BOOLEAN NOT NULL DEFAULT FALSE;
-- The tournament that the host has opened after this one.
ALTER TABLE tournaments ADD COLUMN next_id BIGINT;

-- Whether each player made a move, and whether the loser gave the game up or lost it on time.
ALTER TABLE tournament_games ADD COLUMN first_moved BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE tournament_games ADD COLUMN second_moved BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE tournament_games ADD COLUMN forfeited BOOLEAN NOT NULL DEFAULT FALSE;
-- How many other games each player had to have between two meetings, in the room of that moment.
ALTER TABLE tournament_games ADD COLUMN rematch_gap BIGINT NOT NULL DEFAULT 0;

-- `played` counts the games that the player took part in, of which a seat or a place takes one.
ALTER TABLE tournament_entries ADD COLUMN losses BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournament_entries ADD COLUMN played BIGINT NOT NULL DEFAULT 0;
UPDATE tournament_entries SET losses = games + wins - points, played = games;
ALTER TABLE tournament_entries ADD COLUMN opponent_before_last BIGINT;
-- The final waits for this player, who forfeits at this site time.
ALTER TABLE tournament_entries ADD COLUMN called_until BIGINT;
CREATE INDEX tournament_entries_called ON tournament_entries (player_id) WHERE called_until IS NOT NULL;

-- A link that moves a guest's seat to another browser. Only its SHA-256 is kept.
CREATE TABLE seat_links (
    player_id     BIGINT NOT NULL PRIMARY KEY,
    tournament_id BIGINT NOT NULL REFERENCES tournaments,
    token_hash    BLOB NOT NULL UNIQUE,
    made_by       BIGINT NOT NULL,
    -- In site time. It is 0 once the link has been used.
    expires_at    BIGINT NOT NULL,
    -- How many links the guest has had. It goes into the token, so that no token comes twice.
    number        BIGINT NOT NULL
);

-- An entry's `nickname` now also stands in for a name that must not be shown. A removed or
-- suspended player has no name here, and those behind a suspended one move up on the podium.
CREATE VIEW tournament_entries_with_names AS
SELECT e.tournament_id, e.player_id, e.number, e.rank, e.points, e.wins, e.losses, e.games, e.played,
       e.opponent_points, e.last_opponent, e.opponent_before_last, e.attacked_first_last_time, e.first_attacks,
       e.seed, e.paused, e.present_until, e.waiting_since, e.missed, e.match_id, e.called_until,
       CASE WHEN e.place IS NOT NULL AND p.status <> 'SUSPENDED' THEN e.place - (
           SELECT count(*) FROM tournament_entries b WHERE b.tournament_id = e.tournament_id AND b.place < e.place
              AND (SELECT status FROM players WHERE id = b.player_id) = 'SUSPENDED') END AS place,
       CASE WHEN e.rank IS NOT NULL AND p.status <> 'SUSPENDED' THEN coalesce(e.nickname, p.name) END AS name,
       e.nickname IS NOT NULL AS has_nickname, p.avatar, p.status, p.guest_until IS NOT NULL AS is_guest,
       (SELECT count(move_seconds) FROM matches WHERE challenger_id = p.id AND ended_at IS NULL)
           + (SELECT count(move_seconds) FROM matches WHERE opponent_id = p.id AND ended_at IS NULL) > 0 AS is_busy,
       (SELECT count(*) FROM tournament_entries f
        WHERE f.player_id = p.id AND f.seed IS NOT NULL AND f.rank IS NOT NULL
          AND (SELECT status = 'FINAL' AND NOT held AND rehearsal_until IS NULL
               FROM tournaments WHERE id = f.tournament_id)) > 0 AS is_in_a_final
FROM tournament_entries e JOIN players p ON p.id = e.player_id;

-- A deleted player has no name, and a tournament's match shows the names that its tournament does.
-- A migration that adds a column to `matches` must add it here too.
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
       challenger.avatar AS challenger_avatar, opponent.avatar AS opponent_avatar
FROM matches m
JOIN players challenger ON challenger.id = m.challenger_id
LEFT JOIN players opponent ON opponent.id = m.opponent_id;

-- What the header of every page shows about a player, apart from what depends on the time.
CREATE VIEW viewers AS
SELECT p.id, p.name, p.avatar, p.is_admin, p.is_admin OR p.is_host AS may_host, p.guest_until IS NOT NULL AS is_guest,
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
