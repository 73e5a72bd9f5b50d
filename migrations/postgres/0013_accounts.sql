-- Ends the name of each of this site's cookies, so that two sites on one host keep theirs apart.
ALTER TABLE site ADD COLUMN cookie_suffix TEXT NOT NULL DEFAULT '';
UPDATE site SET cookie_suffix = left(CAST(gen_random_uuid() AS TEXT), 8);

ALTER TABLE invitations ADD COLUMN revoked BOOLEAN NOT NULL DEFAULT FALSE;
-- An invitation is made for whole days, and revoking one used to cut its time short.
UPDATE invitations SET revoked = TRUE
WHERE expires_at = created_at OR (expires_at - created_at) % 86400 <> 0;

-- The player's name before the action, and after it for a rename. Deleting the account erases both.
ALTER TABLE admin_actions ADD COLUMN old_name TEXT;
ALTER TABLE admin_actions ADD COLUMN new_name TEXT;
CREATE INDEX admin_actions_by_player ON admin_actions (player_id, id);
