-- When a phone last reached the site, and by which address.
ALTER TABLE site ADD COLUMN phone_seen_at BIGINT;
ALTER TABLE site ADD COLUMN phone_origin TEXT;

-- Finds the last download.
CREATE INDEX admin_actions_by_action ON admin_actions (action, id);
