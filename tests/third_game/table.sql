CREATE TABLE parities (
    match_id   BIGINT PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    -- The challenger's number, which is secret until the match ends.
    first_pick BIGINT
);
