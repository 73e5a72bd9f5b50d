-- The admin who made the link, with whose rights it ends. Null for the operator's.
ALTER TABLE password_resets ADD COLUMN made_by BIGINT;
UPDATE password_resets SET made_by = (
    SELECT admin_id FROM admin_actions WHERE player_id = password_resets.player_id AND action = 'RESET_LINK'
    ORDER BY id DESC LIMIT 1);
DELETE FROM password_resets WHERE made_by NOT IN (SELECT id FROM players WHERE is_admin AND status = 'ACTIVE')
AND made_by IS NOT NULL;
CREATE INDEX password_resets_by_maker ON password_resets (made_by);
CREATE INDEX password_resets_by_expiry ON password_resets (expires_at);

ALTER TABLE invitations ADD COLUMN made_by BIGINT;
UPDATE invitations SET made_by = (
    SELECT admin_id FROM admin_actions WHERE created_at = invitations.created_at AND action IN ('INVITE', 'SET_UP')
    ORDER BY id DESC LIMIT 1);

-- Each start prints a new set-up link, so the earlier ones need no time to live.
ALTER TABLE setup_links ADD COLUMN expires_at BIGINT NOT NULL DEFAULT 0;

-- Only a tournament that the guest is still in lets them become a member.
UPDATE players SET guest_may_keep = FALSE WHERE guest_may_keep AND NOT EXISTS (
    SELECT 1 FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
    WHERE e.player_id = players.id AND e.rank IS NOT NULL AND t.guests_keep);

-- The QR code holds this beside the code. Nobody can guess it, so it needs no limit on guesses.
ALTER TABLE tournaments ADD COLUMN join_key TEXT NOT NULL DEFAULT '';
UPDATE tournaments SET join_key = lower(hex(randomblob(6)));
