-- What the header of every page shows about a player, apart from what depends on the time.
CREATE VIEW viewers AS
SELECT p.id, p.name, p.avatar, p.is_admin, p.guest_until IS NOT NULL AS is_guest, s.score,
       (SELECT count(*) FROM matches WHERE challenger_id = p.id AND challenger_unseen AND status = 'FINISHED')
           + (SELECT count(*) FROM matches WHERE opponent_id = p.id AND opponent_unseen) AS unseen,
       (SELECT coalesce(max(number), 0) FROM events WHERE topic = 'player:' || p.id) AS news
FROM players p JOIN scores s ON s.player_id = p.id WHERE p.status = 'ACTIVE';
