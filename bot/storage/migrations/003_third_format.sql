-- Format 3. bot/storage/upgrading/ brings the parts across, in the same transaction.

PRAGMA secure_delete = ON;

-- tap names the button that a move spent. relied_on lists the shared parts that it read while other parties were
-- out, and is NULL where that is not known.
ALTER TABLE journal ADD COLUMN tap INTEGER;
ALTER TABLE journal ADD COLUMN relied_on TEXT;
CREATE INDEX journal_by_tap ON journal (campaign, tap) WHERE tap IS NOT NULL;

-- What the bot has yet to post at a party's table. remedy is empty until Discord has refused it.
CREATE TABLE outbox (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    party INTEGER NOT NULL,
    remedy TEXT NOT NULL DEFAULT '',
    post TEXT NOT NULL,
    PRIMARY KEY (campaign, party, revision)
) WITHOUT ROWID;
