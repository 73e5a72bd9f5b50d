-- Signs the marks by which a browser shows that it has logged in to an account before.
ALTER TABLE site ADD COLUMN browser_secret TEXT NOT NULL DEFAULT '';
UPDATE site SET browser_secret = lower(hex(randomblob(16)));
