-- The key pair with which the site signs its Web Push requests (VAPID), made when first needed.
CREATE TABLE push_keys (
    id    BIGINT NOT NULL PRIMARY KEY CHECK (id = 1),
    pkcs8 BLOB NOT NULL
);

-- A browser that gets alerts. It belongs to a login, so whatever ends the login ends its alerts.
CREATE TABLE push_devices (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id     BIGINT NOT NULL REFERENCES players,
    login_hash    BLOB NOT NULL UNIQUE REFERENCES logins ON DELETE CASCADE,
    -- These three are the browser's subscription.
    endpoint      TEXT NOT NULL UNIQUE,
    public_key    BLOB NOT NULL CHECK (length(public_key) = 65),
    auth_secret   BLOB NOT NULL CHECK (length(auth_secret) = 16),
    -- The site's address as this browser knows it, which its push service gets as a contact.
    site_origin   TEXT NOT NULL,
    -- Such as 'Android · Chrome'. Empty if the browser is not a known one.
    name          TEXT NOT NULL,
    language      TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    -- The player's events up to this number, and deadlines up to this time, need no further alert.
    last_event    BIGINT NOT NULL,
    last_deadline BIGINT NOT NULL,
    -- A node is sending to the device. If that node stops, another takes over at this time.
    claimed_until BIGINT NOT NULL DEFAULT 0,
    alerted_at    BIGINT,
    -- The attempts that have failed since the last success, and when the next may be made.
    failures      BIGINT NOT NULL DEFAULT 0,
    retry_at      BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX push_devices_by_player ON push_devices (player_id, id);

-- The running tournaments that a device needs no further alert of.
CREATE TABLE push_announcements (
    device_id     BIGINT NOT NULL REFERENCES push_devices ON DELETE CASCADE,
    tournament_id BIGINT NOT NULL,
    PRIMARY KEY (device_id, tournament_id)
);

-- The running tournaments that each device has yet to be alerted of. A player who has paused by
-- choice, or has played and left, already knows that theirs has started.
CREATE VIEW push_due_tournaments AS
SELECT d.id AS device_id, t.id AS tournament_id FROM push_devices d, tournaments t
WHERE t.ended_at IS NULL AND t.status = 'RUNNING'
  AND (SELECT e.rank IS NOT NULL AND (e.missed_at IS NOT NULL OR (e.games = 0 AND NOT e.paused))
       FROM tournament_entries e WHERE e.tournament_id = t.id AND e.player_id = d.player_id)
  AND NOT EXISTS (SELECT 1 FROM push_announcements a WHERE a.device_id = d.id AND a.tournament_id = t.id);

-- A player without a row gets every kind of alert, at any hour.
CREATE TABLE push_preferences (
    player_id   BIGINT NOT NULL PRIMARY KEY REFERENCES players,
    challenges  BOOLEAN NOT NULL,
    turns       BOOLEAN NOT NULL,
    results     BOOLEAN NOT NULL,
    deadlines   BOOLEAN NOT NULL,
    tournaments BOOLEAN NOT NULL,
    -- Hours of the day in the site's time zone.
    quiet_from  BIGINT CHECK (quiet_from BETWEEN 0 AND 23),
    quiet_until BIGINT CHECK (quiet_until BETWEEN 0 AND 23),
    CHECK ((quiet_from IS NULL) = (quiet_until IS NULL)),
    CHECK (quiet_from <> quiet_until)
);
