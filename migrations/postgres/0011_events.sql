-- What has happened lately, by topic. A poll waits for a number above the last that it has seen.
CREATE TABLE events (
    -- Such as 'player:12'.
    topic      TEXT NOT NULL,
    -- Counts the topic's events from 1. The newest is never pruned, so the count never restarts.
    number     BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    -- The id of what the event is about, such as a match.
    subject_id BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (topic, number)
);

-- Earlier versions kept only a count and the last game, so each player starts with one event.
INSERT INTO events (topic, number, kind, subject_id, created_at)
SELECT 'player:' || p.id, p.news, CASE WHEN m.ended_at IS NULL THEN 'MATCH_CREATED' ELSE 'MATCH_ENDED' END,
       m.id, coalesce(m.ended_at, m.created_at)
FROM players p JOIN matches m ON m.id = p.news_game_id WHERE p.standing <> 'DELETED';

ALTER TABLE players DROP COLUMN news;
ALTER TABLE players DROP COLUMN news_game_id;
