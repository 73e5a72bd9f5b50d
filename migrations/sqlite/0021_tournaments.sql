CREATE TABLE tournaments (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT NOT NULL,
    kind         TEXT NOT NULL,
    status       TEXT NOT NULL CHECK (status IN ('LOBBY', 'RUNNING', 'FINAL', 'FINISHED', 'CANCELLED')),
    code         BIGINT NOT NULL CHECK (code BETWEEN 100000 AND 999999),
    minutes      BIGINT NOT NULL,
    move_seconds BIGINT NOT NULL,
    finalists    BIGINT NOT NULL CHECK (finalists IN (0, 2, 4)),
    guests       BOOLEAN NOT NULL,
    -- Guests may keep their accounts, whatever the sign-up setting.
    guests_keep  BOOLEAN NOT NULL,
    door_closed  BOOLEAN NOT NULL DEFAULT FALSE,
    -- Polls answer when it rises. A change that is unpublished raises it at the next step.
    version      BIGINT NOT NULL DEFAULT 1,
    unpublished  BOOLEAN NOT NULL DEFAULT FALSE,
    -- When the tournament starts by itself, the arena ends, or the final goes on, by its status.
    due_at       BIGINT,
    -- The time of the last step. A gap since then means that the site was down.
    stepped_at   BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    ended_at     BIGINT,
    CHECK ((status IN ('FINISHED', 'CANCELLED')) = (ended_at IS NOT NULL))
);
CREATE UNIQUE INDEX tournaments_open ON tournaments (code) WHERE ended_at IS NULL;
CREATE INDEX tournaments_by_code ON tournaments (code, id);

CREATE TABLE tournament_entries (
    tournament_id   BIGINT NOT NULL REFERENCES tournaments,
    player_id       BIGINT NOT NULL REFERENCES players,
    -- Counts the tournament's players from 1, in the order that they joined.
    number          BIGINT NOT NULL,
    -- The name of a guest whose account has been erased.
    nickname        TEXT,
    -- Null once the player has been removed.
    rank            BIGINT,
    -- These four count the arena's games, and not the final's.
    points          BIGINT NOT NULL DEFAULT 0,
    wins            BIGINT NOT NULL DEFAULT 0,
    games           BIGINT NOT NULL DEFAULT 0,
    opponent_points BIGINT NOT NULL DEFAULT 0,
    -- A finalist's rank at the end of the arena, and the place on the podium.
    seed            BIGINT CHECK (seed BETWEEN 1 AND 4),
    place           BIGINT CHECK (place BETWEEN 1 AND 3),
    paused          BOOLEAN NOT NULL DEFAULT FALSE,
    present_until   BIGINT NOT NULL,
    -- Since when the player has been present and without a game.
    waiting_since   BIGINT,
    -- When the clock last moved for the player.
    missed_at       BIGINT,
    -- The game that the player is in, until its result has been counted.
    match_id        BIGINT,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX tournament_entries_by_rank ON tournament_entries (tournament_id, rank);
CREATE INDEX tournament_entries_by_player ON tournament_entries (player_id, tournament_id);

-- It keeps each result itself, since a match against the bot is deleted with its player.
CREATE TABLE tournament_games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id BIGINT NOT NULL REFERENCES tournaments,
    -- The number of a series of the final, from 0. Null in the arena.
    series        BIGINT CHECK (series BETWEEN 0 AND 2),
    -- Null for a series that an absent finalist forfeited.
    match_id      BIGINT UNIQUE,
    -- The first player attacks first, unless the second is null, which is the bot.
    first_id      BIGINT NOT NULL REFERENCES players,
    second_id     BIGINT REFERENCES players,
    -- Who won. Null until the result has been counted.
    result        TEXT CHECK (result IN ('FIRST', 'SECOND', 'DRAW', 'VOID')),
    -- How many moves of a game of the final the big screen has been told of.
    moves_shown   BIGINT NOT NULL DEFAULT 0,
    ended_at      BIGINT,
    CHECK (first_id <> second_id),
    CHECK ((result IS NULL) = (ended_at IS NULL))
);
CREATE INDEX tournament_games_by_end ON tournament_games (tournament_id, ended_at, id);
CREATE INDEX tournament_games_of_final ON tournament_games (tournament_id, id) WHERE series IS NOT NULL;

CREATE VIEW tournament_entries_with_names AS
SELECT e.tournament_id, e.player_id, e.number, e.rank, e.points, e.wins, e.games, e.opponent_points,
       e.seed, e.place, e.paused, e.present_until, e.waiting_since, e.missed_at, e.match_id,
       coalesce(p.name, e.nickname) AS name, p.guest_until IS NOT NULL AS is_guest, p.active_at
FROM tournament_entries e JOIN players p ON p.id = e.player_id;

-- A tournament keeps the clock of its matches, so their `deadline` never comes by itself.
ALTER TABLE matches ADD COLUMN tournament_id BIGINT;
ALTER TABLE matches ADD COLUMN move_seconds BIGINT;
ALTER TABLE matches ADD COLUMN move_deadline BIGINT;
CREATE INDEX matches_open_in_tournament ON matches (tournament_id, move_deadline)
WHERE tournament_id IS NOT NULL AND ended_at IS NULL;

DROP VIEW matches_with_names;
-- A deleted player has no name. A migration that adds a column to `matches` must add it here too.
CREATE VIEW matches_with_names AS
SELECT m.id, m.kind, m.status, m.challenger_id, m.opponent_id, m.against_bot, m.link_token, m.turn_id,
       m.deadline, m.scored, m.winner, m.challenger_points, m.opponent_points, m.summary,
       m.challenger_unseen, m.opponent_unseen, m.created_at, m.ended_at,
       m.tournament_id, m.move_seconds, m.move_deadline,
       challenger.name AS challenger_name, opponent.name AS opponent_name
FROM matches m
JOIN players challenger ON challenger.id = m.challenger_id
LEFT JOIN players opponent ON opponent.id = m.opponent_id;

-- A tournament's duel is dealt before its attack. The attack moves the seed to `duels`.
CREATE TABLE duel_deals (
    match_id INTEGER PRIMARY KEY REFERENCES matches,
    seed     BLOB NOT NULL CHECK (length(seed) = 32)
);

ALTER TABLE admin_actions ADD COLUMN tournament_name TEXT;
