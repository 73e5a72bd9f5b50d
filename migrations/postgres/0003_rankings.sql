CREATE INDEX players_by_rank ON players (score DESC, id) WHERE standing <> 'DELETED';
CREATE INDEX weekly_scores_by_rank ON weekly_scores (week, score DESC, player_id);

-- How many players have each score, which gives ranks and page starts without counting players.
-- Board 0 is the all-time board, and any other is a week. The triggers keep it.
CREATE TABLE score_counts (
    board   BIGINT NOT NULL,
    score   BIGINT NOT NULL,
    players BIGINT NOT NULL CHECK (players >= 0),
    PRIMARY KEY (board, score)
);

CREATE FUNCTION count_score(on_board BIGINT, at_score BIGINT) RETURNS void LANGUAGE sql AS $$
    INSERT INTO score_counts VALUES (on_board, at_score, 1)
    ON CONFLICT (board, score) DO UPDATE SET players = score_counts.players + 1;
$$;

CREATE FUNCTION uncount_score(on_board BIGINT, at_score BIGINT) RETURNS void LANGUAGE sql AS $$
    UPDATE score_counts SET players = players - 1 WHERE board = on_board AND score = at_score;
$$;

CREATE FUNCTION count_player() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' AND OLD.standing <> 'DELETED' THEN
        PERFORM uncount_score(0, OLD.score);
    END IF;
    IF NEW.standing <> 'DELETED' THEN
        PERFORM count_score(0, NEW.score);
    END IF;
    RETURN NULL;
END;
$$;

CREATE FUNCTION count_weekly_score() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        PERFORM uncount_score(OLD.week, OLD.score);
    END IF;
    IF TG_OP <> 'DELETE' THEN
        PERFORM count_score(NEW.week, NEW.score);
    END IF;
    RETURN NULL;
END;
$$;

CREATE TRIGGER count_player AFTER INSERT OR UPDATE OF score, standing ON players
FOR EACH ROW EXECUTE FUNCTION count_player();

CREATE TRIGGER count_weekly_score AFTER INSERT OR UPDATE OF score OR DELETE ON weekly_scores
FOR EACH ROW EXECUTE FUNCTION count_weekly_score();
