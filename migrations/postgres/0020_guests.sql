-- A guest joined a tournament with a nickname alone, and is erased at this time. Null for a member.
ALTER TABLE players ADD COLUMN guest_until BIGINT;
-- A host has let this guest keep the account, whatever the sign-up setting.
ALTER TABLE players ADD COLUMN guest_may_keep BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX players_guests ON players (guest_until) WHERE guest_until IS NOT NULL;

-- A guest is on no board until they keep the account.
CREATE OR REPLACE FUNCTION add_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO scores (player_id, ranked) SELECT id, guest_until IS NULL FROM new_rows;
    RETURN NULL;
END;
$$;

CREATE FUNCTION rank_former_guest() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE scores SET ranked = TRUE WHERE player_id = NEW.id;
    RETURN NULL;
END;
$$;

CREATE TRIGGER rank_former_guest AFTER UPDATE OF guest_until ON players FOR EACH ROW
WHEN (OLD.guest_until IS NOT NULL AND NEW.guest_until IS NULL AND NEW.status = 'ACTIVE')
EXECUTE FUNCTION rank_former_guest();
