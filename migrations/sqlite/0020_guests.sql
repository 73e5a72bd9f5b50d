-- A guest joined a tournament with a nickname alone, and is erased at this time. Null for a member.
ALTER TABLE players ADD COLUMN guest_until BIGINT;
-- A host has let this guest keep the account, whatever the sign-up setting.
ALTER TABLE players ADD COLUMN guest_may_keep BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX players_guests ON players (guest_until) WHERE guest_until IS NOT NULL;

-- A guest is on no board until they keep the account.
DROP TRIGGER add_score;
CREATE TRIGGER add_score AFTER INSERT ON players
BEGIN
    INSERT INTO scores (player_id, ranked) VALUES (NEW.id, NEW.guest_until IS NULL);
END;

CREATE TRIGGER rank_former_guest AFTER UPDATE OF guest_until ON players
WHEN OLD.guest_until IS NOT NULL AND NEW.guest_until IS NULL AND NEW.status = 'ACTIVE'
BEGIN
    UPDATE scores SET ranked = TRUE WHERE player_id = NEW.id;
END;
