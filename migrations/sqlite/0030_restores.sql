-- The tournament takes no step until its host lets it go on. A restore sets this.
ALTER TABLE tournaments ADD COLUMN held BOOLEAN NOT NULL DEFAULT FALSE;

-- A restore called the match off because its cards had been seen. No later restore may revive it.
ALTER TABLE matches ADD COLUMN exposed BOOLEAN NOT NULL DEFAULT FALSE;

-- It tells a restore which of two passwords is the newer.
ALTER TABLE players ADD COLUMN password_changes BIGINT NOT NULL DEFAULT 0;
