-- It runs on SQLite and on PostgreSQL. Once it is released, change it only by a later file.

-- The hash of the long code that a pairing link holds.
ALTER TABLE pairings ADD COLUMN link_code TEXT;
CREATE UNIQUE INDEX pairings_by_link_code ON pairings (link_code);

-- The author's name, folded for searching. While it is NULL, neither it nor `words` has been folded.
-- The server folds those rows when it opens the database.
ALTER TABLE packs ADD COLUMN folded_author TEXT;
CREATE INDEX packs_to_fold ON packs (id) WHERE folded_author IS NULL;
