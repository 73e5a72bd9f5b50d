DROP VIEW tournament_entries_with_names;

-- A learner attacks the bot first. In any other match, the opponent attacks first.
ALTER TABLE bluffs ADD COLUMN challenger_attacks_first BOOLEAN NOT NULL DEFAULT FALSE;

-- The number of teams, which is 0 for none.
ALTER TABLE tournaments ADD COLUMN teams BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN takes_reactions BOOLEAN NOT NULL DEFAULT TRUE;

-- Teams are numbered from 1.
ALTER TABLE tournament_entries ADD COLUMN team BIGINT;
-- How many of the player's latest games in the arena were wins.
ALTER TABLE tournament_entries ADD COLUMN streak BIGINT NOT NULL DEFAULT 0;
-- The player's latest warm-up, which is a match of the tournament that has no clock.
ALTER TABLE tournament_entries ADD COLUMN warm_up_id BIGINT;
-- The player's latest reaction, and its site time.
ALTER TABLE tournament_entries ADD COLUMN reaction TEXT;
ALTER TABLE tournament_entries ADD COLUMN reacted_at BIGINT;

-- The condition keeps a planner from scanning these whole for the games of a tournament.
CREATE INDEX tournament_games_by_first ON tournament_games (first_id, tournament_id) WHERE match_id IS NOT NULL;
CREATE INDEX tournament_games_by_second ON tournament_games (second_id, tournament_id) WHERE match_id IS NOT NULL;

-- A team without a row is named after its colour.
CREATE TABLE tournament_team_names (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    team          BIGINT NOT NULL,
    name          TEXT NOT NULL,
    PRIMARY KEY (tournament_id, team)
);

-- What the audience takes the hidden rule of a round of the final to be. Rounds count from 1.
CREATE TABLE tournament_guesses (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id     BIGINT NOT NULL REFERENCES players,
    match_id      BIGINT NOT NULL,
    round         BIGINT NOT NULL,
    rule          TEXT NOT NULL CHECK (rule IN ('HIGH', 'LOW')),
    PRIMARY KEY (player_id, tournament_id, match_id, round)
);
CREATE INDEX tournament_guesses_by_round ON tournament_guesses (tournament_id, match_id, round, rule);

-- A round of the final whose rule has been revealed, and how many had guessed each rule.
CREATE TABLE tournament_reveals (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    match_id      BIGINT NOT NULL,
    round         BIGINT NOT NULL,
    rule          TEXT NOT NULL CHECK (rule IN ('HIGH', 'LOW')),
    high          BIGINT NOT NULL,
    low           BIGINT NOT NULL,
    PRIMARY KEY (tournament_id, match_id, round)
);

-- Something in a game that is worth telling. `rules/moments.rs` says what each kind's size is.
CREATE TABLE tournament_moments (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id     BIGINT NOT NULL REFERENCES players,
    match_id      BIGINT NOT NULL,
    number        BIGINT NOT NULL,
    kind          TEXT NOT NULL,
    size          BIGINT NOT NULL,
    -- The site time at which the game was counted.
    counted_at    BIGINT NOT NULL,
    PRIMARY KEY (player_id, tournament_id, match_id, number)
);
CREATE INDEX tournament_moments_by_time ON tournament_moments (tournament_id, counted_at);

-- `amount` is the number that earned the award.
CREATE TABLE tournament_awards (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    award         TEXT NOT NULL,
    player_id     BIGINT NOT NULL REFERENCES players,
    amount        BIGINT NOT NULL,
    PRIMARY KEY (tournament_id, award)
);

-- An entry's `nickname` also stands in for a name that must not be shown. A removed or
-- suspended player has no name here, and those behind a suspended one move up on the podium.
CREATE VIEW tournament_entries_with_names AS
SELECT e.tournament_id, e.player_id, e.number, e.rank, e.points, e.wins, e.losses, e.games, e.played,
       e.opponent_points, e.last_opponent, e.opponent_before_last, e.attacked_first_last_time, e.first_attacks,
       e.seed, e.paused, e.present_until, e.waiting_since, e.missed, e.match_id, e.called_until,
       e.team, e.streak, e.warm_up_id,
       CASE WHEN e.place IS NOT NULL AND p.status <> 'SUSPENDED' THEN e.place - (
           SELECT count(*) FROM tournament_entries b WHERE b.tournament_id = e.tournament_id AND b.place < e.place
              AND (SELECT status FROM players WHERE id = b.player_id) = 'SUSPENDED') END AS place,
       CASE WHEN e.rank IS NOT NULL AND p.status <> 'SUSPENDED' THEN coalesce(e.nickname, p.name) END AS name,
       e.nickname IS NOT NULL AS has_nickname, p.avatar, p.status, p.guest_until IS NOT NULL AS is_guest,
       (SELECT count(move_seconds) FROM matches WHERE challenger_id = p.id AND ended_at IS NULL)
           + (SELECT count(move_seconds) FROM matches WHERE opponent_id = p.id AND ended_at IS NULL) > 0 AS is_busy,
       (SELECT count(*) FROM tournament_entries f
        WHERE f.player_id = p.id AND f.seed IS NOT NULL AND f.rank IS NOT NULL
          AND (SELECT status = 'FINAL' AND NOT held AND rehearsal_until IS NULL
               FROM tournaments WHERE id = f.tournament_id)) > 0 AS is_in_a_final
FROM tournament_entries e JOIN players p ON p.id = e.player_id;
