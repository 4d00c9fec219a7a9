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
