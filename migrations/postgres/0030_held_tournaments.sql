-- The tournament takes no step until its host lets it go on. A restore sets this.
ALTER TABLE tournaments ADD COLUMN held BOOLEAN NOT NULL DEFAULT FALSE;
