-- The time that runs only while the site does. These columns hold it, in seconds: `deadline` and
-- `move_deadline` of a match, `expires_at` of a login, `guest_until`, `last_deadline` of a device,
-- `due_at` and `stepped_at` of a tournament, `present_until` and `waiting_since` of its entries,
-- and `ended_at` of its games.
CREATE TABLE site_time (
    id           BIGINT NOT NULL PRIMARY KEY CHECK (id = 1),
    milliseconds BIGINT NOT NULL
);

-- Those columns have held dates so far, so it starts at the last sign that the site was running.
-- A new site has 0 until it first runs.
INSERT INTO site_time (id, milliseconds)
SELECT 1, 1000 * least(CAST(extract(epoch FROM now()) AS BIGINT), coalesce(max(seen_at), 0)) FROM (
    SELECT max(seen_at) AS seen_at FROM presence
    UNION ALL SELECT max(active_at) FROM players WHERE status <> 'DELETED'
    UNION ALL SELECT max(stepped_at) FROM tournaments) AS signs;

-- A scheduled start stays a date.
ALTER TABLE tournaments ADD COLUMN starts_at BIGINT;
UPDATE tournaments SET starts_at = due_at, due_at = NULL WHERE status = 'LOBBY';

-- The player's `active_at` when the clock last moved for them. Comparing the two for equality
-- works whichever way the date is set meanwhile.
DROP VIEW tournament_entries_with_names;
ALTER TABLE tournament_entries RENAME COLUMN missed_at TO missed_after;
UPDATE tournament_entries SET missed_after = (SELECT active_at FROM players WHERE id = player_id)
WHERE missed_after > (SELECT active_at FROM players WHERE id = player_id);
CREATE VIEW tournament_entries_with_names AS
SELECT e.tournament_id, e.player_id, e.number, e.rank, e.points, e.wins, e.games, e.opponent_points,
       e.seed, e.place, e.paused, e.present_until, e.waiting_since, e.missed_after, e.match_id,
       coalesce(p.name, e.nickname) AS name, p.guest_until IS NOT NULL AS is_guest, p.active_at,
       p.avatar
FROM tournament_entries e JOIN players p ON p.id = e.player_id;
