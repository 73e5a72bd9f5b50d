-- The letter ㅇ was spelled as a Latin o, so each found the other's names. After this file,
-- `db/migrate.rs` indexes the names that have no look-alike key, as do those from release a1dca24.
UPDATE players SET lookalike_key = NULL WHERE name GLOB '*[^ -~]*';
DELETE FROM name_terms WHERE player_id IN (SELECT id FROM players WHERE lookalike_key IS NULL);
