-- When each player last had a page of the site in view. A player has no row until then.
CREATE TABLE presence (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    seen_at   BIGINT NOT NULL,
    -- The player does not want others to see that they are here.
    hidden    BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX presence_shown ON presence (seen_at, player_id) WHERE NOT hidden;

-- The lobby's recent results: games between two players, outside tournaments.
CREATE INDEX matches_recent_results ON matches (ended_at, id)
WHERE status = 'FINISHED' AND NOT against_bot AND tournament_id IS NULL;
