-- Released: change it only by a later file. It runs on SQLite and on PostgreSQL.
-- Times are Unix milliseconds, flags are 0 or 1, and secrets are kept as their SHA-256.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    hidden_name TEXT NOT NULL DEFAULT '',
    recovery TEXT NOT NULL UNIQUE,
    banned BIGINT NOT NULL DEFAULT 0,
    joined BIGINT NOT NULL
);

CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    token TEXT NOT NULL UNIQUE,
    added BIGINT NOT NULL,
    -- The latest revision of the save that it was told of.
    revision BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX devices_of_player ON devices (player);

CREATE TABLE pairings (
    player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    expires BIGINT NOT NULL
);

CREATE TABLE wrong_guesses (
    guesser TEXT PRIMARY KEY,
    guesses BIGINT NOT NULL,
    expires BIGINT NOT NULL
);

CREATE TABLE tickets (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    board TEXT NOT NULL,
    level TEXT NOT NULL,
    seed BIGINT NOT NULL,
    -- -1 for none.
    grid_seed BIGINT NOT NULL,
    issued BIGINT NOT NULL,
    stops TEXT NOT NULL DEFAULT '[]',
    -- The hash of the replay that it took, and the answer that was given.
    replay TEXT NOT NULL DEFAULT '',
    answer TEXT NOT NULL DEFAULT ''
);
CREATE INDEX tickets_of_player ON tickets (player, board);
CREATE INDEX tickets_by_age ON tickets (issued);

-- A list is a board and a class, such as 'campaign/1 plain'. A lower place is better.
CREATE TABLE scores (
    id {serial},
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    list TEXT NOT NULL,
    place BIGINT NOT NULL,
    orders BIGINT NOT NULL,
    coins BIGINT NOT NULL,
    last_serve_ms BIGINT NOT NULL,
    timed BIGINT NOT NULL,
    -- 'listed', 'held' or 'hidden'.
    state TEXT NOT NULL,
    sent BIGINT NOT NULL,
    taps TEXT NOT NULL,
    replay TEXT NOT NULL
);
CREATE INDEX scores_of_player ON scores (player, list);
CREATE INDEX scores_by_age ON scores (list, sent);
CREATE INDEX scores_by_taps ON scores (taps);
CREATE INDEX scores_held ON scores (id) WHERE state = 'held';

-- Each player's best on a public board.
CREATE TABLE entries (
    list TEXT NOT NULL,
    player TEXT NOT NULL,
    place BIGINT NOT NULL,
    score BIGINT NOT NULL,
    orders BIGINT NOT NULL,
    PRIMARY KEY (player, list)
);
CREATE UNIQUE INDEX entries_in_order ON entries (list, place, score);

-- How many entries there are from this place and score up to the next band's.
CREATE TABLE bands (
    list TEXT NOT NULL,
    place BIGINT NOT NULL,
    score BIGINT NOT NULL,
    size BIGINT NOT NULL,
    PRIMARY KEY (list, place, score)
);

CREATE TABLE spreads (
    list TEXT NOT NULL,
    orders BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (list, orders)
);

CREATE TABLE clubs (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    owner TEXT NOT NULL REFERENCES players,
    -- Not hashed, as its owner is shown it again.
    code TEXT NOT NULL UNIQUE,
    code_expires BIGINT NOT NULL
);
CREATE INDEX clubs_of_owner ON clubs (owner);

CREATE TABLE members (
    id {serial},
    club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    UNIQUE (club, player)
);
CREATE INDEX clubs_of_player ON members (player);

CREATE TABLE saves (
    player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    -- The revision at which a device last reset or replaced it.
    replaced BIGINT NOT NULL,
    career TEXT NOT NULL
);

CREATE TABLE works (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    revision BIGINT NOT NULL,
    device TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    work TEXT NOT NULL,
    PRIMARY KEY (player, name)
);

CREATE TABLE packs (
    id TEXT PRIMARY KEY,
    short TEXT NOT NULL UNIQUE,
    author TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    words TEXT NOT NULL,
    levels BIGINT NOT NULL,
    difficulty BIGINT NOT NULL,
    likes BIGINT NOT NULL DEFAULT 0,
    hidden BIGINT NOT NULL DEFAULT 0,
    remix_of TEXT NOT NULL,
    published BIGINT NOT NULL,
    file TEXT NOT NULL,
    proofs TEXT NOT NULL,
    dish TEXT NOT NULL
);
CREATE INDEX packs_of_author ON packs (author);
CREATE INDEX packs_by_age ON packs (published);
CREATE INDEX packs_by_likes ON packs (likes, published);
CREATE INDEX packs_by_difficulty ON packs (difficulty, published);

-- The timing of the taps in a pack's proofs, which nobody else may send as theirs.
CREATE TABLE proofs (
    taps TEXT NOT NULL,
    pack TEXT NOT NULL REFERENCES packs ON DELETE CASCADE,
    PRIMARY KEY (taps, pack)
);
CREATE INDEX proofs_of_pack ON proofs (pack);

CREATE TABLE likes (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    pack TEXT NOT NULL REFERENCES packs ON DELETE CASCADE,
    PRIMARY KEY (player, pack)
);
CREATE INDEX likes_of_pack ON likes (pack);

CREATE TABLE reports (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    sent BIGINT NOT NULL,
    PRIMARY KEY (player, kind, subject)
);
CREATE INDEX reports_of_subject ON reports (kind, subject);

-- A node that runs rooms, until its lease lapses.
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    lease BIGINT NOT NULL
);

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    -- A node, or '' for none. The epoch rises with each.
    owner TEXT NOT NULL,
    epoch BIGINT NOT NULL,
    touched BIGINT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX rooms_of_owner ON rooms (owner);

-- One row: the room in which strangers are gathering.
CREATE TABLE quick_match (
    id BIGINT PRIMARY KEY,
    code TEXT NOT NULL,
    seats BIGINT NOT NULL,
    starts BIGINT NOT NULL
);
