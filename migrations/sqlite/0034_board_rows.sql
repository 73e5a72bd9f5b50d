-- A board ranks one game. It counts the results of its season and of its week, which is named by
-- its Monday. A board with neither counts all of them.
CREATE TABLE boards (
    id        INTEGER PRIMARY KEY,
    game      TEXT NOT NULL,
    season_id BIGINT REFERENCES seasons,
    week      BIGINT
);
CREATE UNIQUE INDEX boards_by_period ON boards (game, coalesce(season_id, 0), coalesce(week, 0));

INSERT INTO boards (game) VALUES ('DUEL'), ('BLUFF');
INSERT INTO boards (game, week) SELECT DISTINCT 'DUEL', week FROM weekly_scores;
INSERT INTO boards (game, season_id) SELECT DISTINCT game, season_id FROM season_scores;
INSERT INTO boards (game, season_id, week) SELECT DISTINCT 'DUEL', season_id, week FROM season_weeks;

CREATE TABLE board_entries (
    player_id   BIGINT NOT NULL REFERENCES players,
    board_id    BIGINT NOT NULL REFERENCES boards,
    -- Points, or a rounded rating.
    score       BIGINT NOT NULL,
    -- Whether the score is a rating that rests on few matches.
    provisional BOOLEAN NOT NULL DEFAULT FALSE,
    -- False for a member who is listed before their first game.
    played      BOOLEAN NOT NULL DEFAULT TRUE,
    -- False while the player is suspended.
    ranked      BOOLEAN NOT NULL DEFAULT TRUE,
    PRIMARY KEY (player_id, board_id)
) WITHOUT ROWID;

INSERT INTO board_entries (player_id, board_id, score, played, ranked)
SELECT s.player_id, b.id, s.score, s.wins + s.losses + s.draws > 0, s.ranked
FROM scores s JOIN players p ON p.id = s.player_id
JOIN boards b ON b.game = 'DUEL' AND b.season_id IS NULL AND b.week IS NULL
WHERE p.status <> 'DELETED' AND p.guest_until IS NULL;

INSERT INTO board_entries (player_id, board_id, score, provisional, ranked)
SELECT r.player_id, b.id, r.score, r.deviation > 110000000000, r.ranked
FROM ratings r JOIN boards b ON b.game = 'BLUFF' AND b.season_id IS NULL
UNION ALL SELECT w.player_id, b.id, w.score, FALSE, w.ranked
FROM weekly_scores w JOIN boards b ON b.season_id IS NULL AND b.week = w.week
UNION ALL SELECT s.player_id, b.id, s.score, s.provisional, s.ranked
FROM season_scores s JOIN boards b ON b.game = s.game AND b.season_id = s.season_id AND b.week IS NULL
UNION ALL SELECT w.player_id, b.id, w.score, FALSE, w.ranked
FROM season_weeks w JOIN boards b ON b.season_id = w.season_id AND b.week = w.week;

CREATE INDEX board_entries_by_rank ON board_entries (board_id, ranked, score DESC, player_id, played);

-- From now on, `points` is what a line of history added to the boards of its week and its season.
UPDATE score_history SET points = score - coalesce((
    SELECT previous.score FROM score_history previous
    WHERE previous.player_id = score_history.player_id AND previous.number = score_history.number - 1), 0)
WHERE points IS NULL AND week IS NOT NULL;

-- The first release did not record which week a game counted for, and the time zone is unknown
-- here. Each of its weekly scores had at least one game, so one of those early lines carries it whole.
UPDATE score_history SET week = carried.week, points = carried.carried_score
FROM (SELECT player_id, week, carried_score,
             row_number() OVER (PARTITION BY player_id ORDER BY week) AS number
      FROM weekly_scores WHERE carried_score IS NOT NULL) AS carried
WHERE score_history.player_id = carried.player_id AND score_history.number = carried.number;

DROP TRIGGER add_score;
DROP TRIGGER rank_former_guest;
DROP TRIGGER count_new_score;
DROP TRIGGER count_changed_score;
DROP TRIGGER count_new_tie;
DROP TRIGGER count_changed_tie;
DROP TRIGGER add_to_week_and_day;
DROP TRIGGER add_to_season;
DROP VIEW viewers;
DROP INDEX scores_by_rank;
DROP INDEX scores_back_at_zero;
DROP TABLE weekly_scores;
DROP TABLE season_scores;
DROP TABLE season_weeks;
DROP TABLE score_counts;
DROP TABLE tie_counts;

-- A rating belongs to a game. SQLite cannot change a primary key, so both tables are made anew.
CREATE TABLE new_ratings (
    player_id  BIGINT NOT NULL REFERENCES players,
    game       TEXT NOT NULL,
    -- The rating as players see it, rounded.
    score      BIGINT NOT NULL,
    -- Glicko-2's three numbers, in billionths.
    rating     BIGINT NOT NULL,
    deviation  BIGINT NOT NULL,
    volatility BIGINT NOT NULL,
    wins       BIGINT NOT NULL,
    losses     BIGINT NOT NULL,
    draws      BIGINT NOT NULL,
    rated_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, game)
) WITHOUT ROWID;
INSERT INTO new_ratings
SELECT player_id, 'BLUFF', score, rating, deviation, volatility, wins, losses, draws, rated_at FROM ratings;

CREATE TABLE new_rating_history (
    player_id   BIGINT NOT NULL REFERENCES players,
    game        TEXT NOT NULL,
    number      BIGINT NOT NULL,
    match_id    BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL,
    score       BIGINT NOT NULL,
    change      BIGINT NOT NULL,
    provisional BOOLEAN NOT NULL,
    scored_at   BIGINT NOT NULL,
    day         BIGINT NOT NULL,
    season_id   BIGINT,
    PRIMARY KEY (player_id, game, number)
);
INSERT INTO new_rating_history
SELECT player_id, 'BLUFF', number, match_id, opponent_id, score, change, provisional, scored_at, day, season_id
FROM rating_history;

DROP TABLE ratings;
DROP TABLE rating_history;
ALTER TABLE new_ratings RENAME TO ratings;
ALTER TABLE new_rating_history RENAME TO rating_history;
CREATE UNIQUE INDEX rating_history_by_match ON rating_history (match_id, player_id);
CREATE INDEX rating_history_by_pair ON rating_history (player_id, opponent_id, day);

ALTER TABLE score_history DROP COLUMN counted_day;

-- A player has totals from their first scored game on.
ALTER TABLE scores RENAME TO totals;
ALTER TABLE totals DROP COLUMN ranked;
DELETE FROM totals WHERE wins + losses + draws = 0;

-- Every player's score and record, also before their first game.
CREATE VIEW scores AS
SELECT p.id AS player_id, coalesce(t.score, 0) AS score, coalesce(t.wins, 0) AS wins,
       coalesce(t.losses, 0) AS losses, coalesce(t.draws, 0) AS draws
FROM players p LEFT JOIN totals t ON t.player_id = p.id;

-- What the header of every page shows about a player, apart from what depends on the time.
CREATE VIEW viewers AS
SELECT p.id, p.name, p.avatar, p.is_admin, p.guest_until IS NOT NULL AS is_guest,
       coalesce((SELECT score FROM totals WHERE player_id = p.id), 0) AS score,
       (SELECT count(*) FROM matches WHERE challenger_id = p.id AND challenger_unseen AND status = 'FINISHED')
           + (SELECT count(*) FROM matches WHERE opponent_id = p.id AND opponent_unseen) AS unseen,
       (SELECT coalesce(max(number), 0) FROM events WHERE topic = 'player:' || p.id) AS news
FROM players p WHERE p.status = 'ACTIVE';

-- How many ranked entries have each score. It gives a rank, and the score at which a page starts,
-- without counting players. The triggers keep it, as the database keeps an index.
CREATE TABLE score_counts (
    board_id BIGINT NOT NULL,
    score    BIGINT NOT NULL,
    players  BIGINT NOT NULL,
    PRIMARY KEY (board_id, score)
) WITHOUT ROWID;
INSERT INTO score_counts SELECT board_id, score, count(*) FROM board_entries WHERE ranked GROUP BY board_id, score;

CREATE TRIGGER count_new_entry AFTER INSERT ON board_entries WHEN NEW.ranked
BEGIN
    INSERT INTO score_counts VALUES (NEW.board_id, NEW.score, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_changed_entry AFTER UPDATE ON board_entries
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board_id = OLD.board_id AND score = OLD.score AND OLD.ranked;
    INSERT INTO score_counts SELECT NEW.board_id, NEW.score, 1 WHERE NEW.ranked
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_removed_entry AFTER DELETE ON board_entries WHEN OLD.ranked
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board_id = OLD.board_id AND score = OLD.score;
END;
