-- It runs after 2.sql, on SQLite only. Once it is released, change it only by a later file.

-- The id of everything that has been deleted, so that restoring a backup does not bring it back.
-- A restore cannot go by what is absent, since the file that it replaces may be new and empty.
CREATE TABLE deletions (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;

CREATE TRIGGER player_deleted AFTER DELETE ON players BEGIN
    INSERT OR IGNORE INTO deletions VALUES ('player', OLD.id);
END;
CREATE TRIGGER device_deleted AFTER DELETE ON devices BEGIN
    INSERT OR IGNORE INTO deletions VALUES ('device', OLD.id);
END;
CREATE TRIGGER club_deleted AFTER DELETE ON clubs BEGIN
    INSERT OR IGNORE INTO deletions VALUES ('club', OLD.id);
END;
CREATE TRIGGER member_deleted AFTER DELETE ON members BEGIN
    INSERT OR IGNORE INTO deletions VALUES ('member', OLD.club || ' ' || OLD.player);
END;
CREATE TRIGGER pack_deleted AFTER DELETE ON packs BEGIN
    INSERT OR IGNORE INTO deletions VALUES ('pack', OLD.id);
END;

-- A member can join again and a pack can be published again, under the same id.
CREATE TRIGGER member_added AFTER INSERT ON members BEGIN
    DELETE FROM deletions WHERE kind = 'member' AND id = NEW.club || ' ' || NEW.player;
END;
CREATE TRIGGER pack_added AFTER INSERT ON packs BEGIN
    DELETE FROM deletions WHERE kind = 'pack' AND id = NEW.id;
END;
