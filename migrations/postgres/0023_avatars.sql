-- The picture that the player chose. Null leaves them the one that their id gives.
ALTER TABLE players ADD COLUMN avatar TEXT;

DROP VIEW tournament_entries_with_names;
CREATE VIEW tournament_entries_with_names AS
SELECT e.tournament_id, e.player_id, e.number, e.rank, e.points, e.wins, e.games, e.opponent_points,
       e.seed, e.place, e.paused, e.present_until, e.waiting_since, e.missed_at, e.match_id,
       coalesce(p.name, e.nickname) AS name, p.guest_until IS NOT NULL AS is_guest, p.active_at,
       p.avatar
FROM tournament_entries e JOIN players p ON p.id = e.player_id;

DROP VIEW matches_with_names;
-- A deleted player has no name. A migration that adds a column to `matches` must add it here too.
CREATE VIEW matches_with_names AS
SELECT m.id, m.kind, m.status, m.challenger_id, m.opponent_id, m.against_bot, m.link_token, m.turn_id,
       m.deadline, m.scored, m.winner, m.challenger_points, m.opponent_points, m.summary,
       m.challenger_unseen, m.opponent_unseen, m.created_at, m.ended_at,
       m.tournament_id, m.move_seconds, m.move_deadline,
       challenger.name AS challenger_name, opponent.name AS opponent_name,
       challenger.avatar AS challenger_avatar, opponent.avatar AS opponent_avatar
FROM matches m
JOIN players challenger ON challenger.id = m.challenger_id
LEFT JOIN players opponent ON opponent.id = m.opponent_id;
