-- It runs on SQLite and on PostgreSQL. Once it is released, change it only by a later file.

-- One row, which the first server to open the database adds. Addresses are hashed with its salt.
CREATE TABLE address_salt (
    id BIGINT PRIMARY KEY,
    salt TEXT NOT NULL
);
-- The rows that are there hold addresses that were hashed with no salt.
DELETE FROM wrong_guesses;

-- One row, which /readyz rewrites to learn whether a write works.
CREATE TABLE write_probe (
    id BIGINT PRIMARY KEY,
    filler TEXT NOT NULL
);

-- These let each step of a sweep find its few rows without reading the others.
CREATE INDEX pairings_by_expiry ON pairings (expires);
CREATE INDEX wrong_guesses_by_expiry ON wrong_guesses (expires);

-- A career is kept as its pieces, each with the revision of the save at which it last changed.
-- `saves.career` is emptied into them at the player's next sync.
CREATE TABLE career_pieces (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    revision BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    piece TEXT NOT NULL,
    PRIMARY KEY (player, name)
);
CREATE INDEX career_pieces_by_revision ON career_pieces (player, revision, name, bytes);
CREATE INDEX works_by_revision ON works (player, revision, name, bytes);

-- The career's generation, as JSON.
ALTER TABLE saves ADD COLUMN generation TEXT NOT NULL DEFAULT 'null';
-- How many pieces the career has and their size, so that no sync has to count them.
ALTER TABLE saves ADD COLUMN pieces BIGINT NOT NULL DEFAULT 0;
ALTER TABLE saves ADD COLUMN piece_bytes BIGINT NOT NULL DEFAULT 0;
-- The generation and the cursor of the device's last replacement, by which a repeat is known.
ALTER TABLE devices ADD COLUMN replacement TEXT NOT NULL DEFAULT '';
-- The hash of the cookie that the device's browser has, if it has one.
ALTER TABLE devices ADD COLUMN cookie TEXT NOT NULL DEFAULT '';
