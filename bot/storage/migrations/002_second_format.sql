-- Format 2. Each section stands alone, and the whole file runs in one transaction.

-- Servers that had the bot as a member when it last looked. One that adds only the commands is never here.
CREATE TABLE memberships (
    guild INTEGER PRIMARY KEY
);

-- What is moved below must not linger in free pages, where forgetting someone could not reach it.
PRAGMA secure_delete = ON;

-- Fairness: running tallies, in place of each move's own rolls. rules/dice/fairness.py says what a band is.
CREATE TABLE tallies (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    sides INTEGER NOT NULL,
    band INTEGER NOT NULL,
    rolls INTEGER NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (campaign, sides, band)
) WITHOUT ROWID;

INSERT INTO tallies
SELECT campaign, sides, (face - 1) * min(sides, 100) / sides + 1, count(*), sum(face) FROM (
    SELECT campaign, json_extract(roll.value, '$[0]') AS sides, json_extract(roll.value, '$[1]') AS face
    FROM journal, json_each(journal.rolls) AS roll
) WHERE face BETWEEN 1 AND sides AND sides <= 1000000 GROUP BY 1, 2, 3;

DELETE FROM tallies WHERE (campaign, sides) IN (
    SELECT campaign, sides FROM (
        SELECT campaign, sides, row_number() OVER (PARTITION BY campaign ORDER BY sum(rolls) DESC, sides) AS place
        FROM tallies WHERE sides > 100 GROUP BY campaign, sides
    ) WHERE place > 20
);

-- Sizes, in bytes. An undo step's is in the index, so that it can be read without reading a large body.
ALTER TABLE undo ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE undo SET size = length(CAST(body AS BLOB)) WHERE body IS NOT NULL;
DROP INDEX undo_by_revision;
CREATE INDEX undo_by_revision ON undo (campaign, revision, size);

-- changed lists the addresses of the parts that the move changed, and party is the one that it was played by.
CREATE TABLE sized_journal (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    interaction INTEGER UNIQUE,
    user INTEGER NOT NULL,
    at INTEGER NOT NULL,
    recap INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    size INTEGER NOT NULL,
    changed TEXT NOT NULL,
    party INTEGER NOT NULL DEFAULT 0,
    events TEXT NOT NULL,
    UNIQUE (campaign, revision)
);
INSERT INTO sized_journal
SELECT campaign, revision, interaction, user, at, recap, undone, length(CAST(events AS BLOB)) + 100, (
    SELECT json_group_array(address) FROM undo WHERE campaign = journal.campaign AND revision = journal.revision
), 0, events FROM journal;
DROP TABLE journal;
ALTER TABLE sized_journal RENAME TO journal;

DELETE FROM undo WHERE (campaign, revision) IN (
    SELECT campaign, revision FROM (
        SELECT campaign, revision, sum(size) OVER newest_first AS held, rank() OVER newest_first AS place
        FROM undo WINDOW newest_first AS (PARTITION BY campaign ORDER BY revision DESC)
    ) WHERE held > 30 * 1024 * 1024 AND place > 1
);

-- Running totals, which the triggers below keep: of a campaign's parts, journal and undo steps, and of the last alone.
-- Whoever changes a body sets its size too.
-- While a campaign is being copied in or deleted, its guild is negated, and no server has it.
ALTER TABLE campaigns ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN undo_size INTEGER NOT NULL DEFAULT 0;
UPDATE campaigns SET undo_size = (SELECT total(size) FROM undo WHERE campaign = id);
UPDATE campaigns SET size = undo_size
    + (SELECT total(size) FROM parts WHERE campaign = id) + (SELECT total(size) FROM journal WHERE campaign = id);

CREATE TRIGGER part_added AFTER INSERT ON parts BEGIN
    UPDATE campaigns SET size = size + new.size WHERE id = new.campaign;
END;
CREATE TRIGGER part_resized AFTER UPDATE OF size ON parts BEGIN
    UPDATE campaigns SET size = size + new.size - old.size WHERE id = new.campaign;
END;
CREATE TRIGGER part_deleted AFTER DELETE ON parts BEGIN
    UPDATE campaigns SET size = size - old.size WHERE id = old.campaign;
END;
CREATE TRIGGER entry_added AFTER INSERT ON journal BEGIN
    UPDATE campaigns SET size = size + new.size WHERE id = new.campaign;
END;
CREATE TRIGGER entry_resized AFTER UPDATE OF size ON journal BEGIN
    UPDATE campaigns SET size = size + new.size - old.size WHERE id = new.campaign;
END;
CREATE TRIGGER entry_deleted AFTER DELETE ON journal BEGIN
    UPDATE campaigns SET size = size - old.size WHERE id = old.campaign;
END;
CREATE TRIGGER step_added AFTER INSERT ON undo BEGIN
    UPDATE campaigns SET size = size + new.size, undo_size = undo_size + new.size WHERE id = new.campaign;
END;
CREATE TRIGGER step_resized AFTER UPDATE OF size ON undo BEGIN
    UPDATE campaigns SET size = size + new.size - old.size, undo_size = undo_size + new.size - old.size
    WHERE id = new.campaign;
END;
CREATE TRIGGER step_deleted AFTER DELETE ON undo BEGIN
    UPDATE campaigns SET size = size - old.size, undo_size = undo_size - old.size WHERE id = old.campaign;
END;

-- Each party has a board of its own.
CREATE TABLE party_boards (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    parent INTEGER,
    message INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    party INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (campaign, party)
);
INSERT INTO party_boards SELECT *, 0 FROM boards;
DROP TABLE boards;
ALTER TABLE party_boards RENAME TO boards;

-- When each party's wait by post falls due. As an index it follows every commit, undo, import and deletion.
CREATE INDEX waits_by_due ON parts (json_extract(body, '$.due')) WHERE substr(address || '@', 1, 5) = 'wait@';
