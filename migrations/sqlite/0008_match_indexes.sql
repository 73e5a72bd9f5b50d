CREATE INDEX matches_sent ON matches (challenger_id, id);
CREATE INDEX matches_received ON matches (opponent_id, id);
-- `ended_at` is always null in these two. As a column, it makes SQLite prefer them to the two above.
CREATE INDEX matches_open_sent ON matches (challenger_id, ended_at, id, opponent_id, deadline) WHERE ended_at IS NULL;
CREATE INDEX matches_open_received ON matches (opponent_id, ended_at, id, challenger_id, deadline) WHERE ended_at IS NULL;
CREATE INDEX matches_open_by_deadline ON matches (deadline) WHERE ended_at IS NULL;
CREATE INDEX matches_by_turn ON matches (turn_id, id, deadline) WHERE turn_id IS NOT NULL;
CREATE INDEX matches_unseen_sent ON matches (challenger_id, id) WHERE challenger_unseen;
CREATE INDEX matches_unseen_received ON matches (opponent_id, id) WHERE opponent_unseen;
CREATE UNIQUE INDEX matches_by_link ON matches (link_token) WHERE link_token IS NOT NULL;
