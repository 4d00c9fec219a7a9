-- It runs on SQLite and on PostgreSQL. Once it is released, change it only by a later file.
-- A day is a number of days since 1970, in Greenwich.

-- The day of the player's latest request, or 0 if none has been noted.
ALTER TABLE players ADD COLUMN last_seen BIGINT NOT NULL DEFAULT 0;
-- The board of the latest round that they sent from the campaign or the World Tour.
ALTER TABLE players ADD COLUMN last_level TEXT NOT NULL DEFAULT '';
CREATE INDEX players_by_joining ON players (joined);

CREATE TABLE daily_counts (
    day BIGINT PRIMARY KEY,
    players BIGINT NOT NULL,
    new_players BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    rooms BIGINT NOT NULL
);

-- A row begins as a sign-in link. Using the link gives the row a new secret, and makes it a session.
CREATE TABLE operator_sessions (
    id TEXT PRIMARY KEY,
    secret TEXT NOT NULL UNIQUE,
    is_link BIGINT NOT NULL,
    started BIGINT NOT NULL,
    expires BIGINT NOT NULL
);

CREATE TABLE operator_log (
    id {serial},
    done BIGINT NOT NULL,
    -- The id of a session, or '' for the command line.
    session TEXT NOT NULL,
    action TEXT NOT NULL,
    -- 'score', 'name', 'pack', 'player', 'club' or 'board', and the id of that thing.
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    -- The entry is deleted with the player whom it is about, because it holds their name.
    player TEXT REFERENCES players ON DELETE CASCADE,
    description TEXT NOT NULL,
    -- What the action changed, as JSON, or '' if the action cannot be undone.
    undo TEXT NOT NULL,
    is_undone BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX operator_log_by_age ON operator_log (done);
CREATE INDEX operator_log_of_player ON operator_log (player);
CREATE INDEX operator_log_of_subject ON operator_log (kind, subject);

-- A closed report is kept for as long as the action that closed it, so that Undo can open it again.
ALTER TABLE reports ADD COLUMN closed_by BIGINT REFERENCES operator_log ON DELETE CASCADE;
CREATE INDEX reports_by_closing ON reports (closed_by);

-- One row, with the address of the server that started last. `admin link` prints links to it.
CREATE TABLE server_address (
    id BIGINT PRIMARY KEY,
    url TEXT NOT NULL
);
