-- Format 2. Each section stands alone, and the whole file runs in one transaction.

-- Servers that had the bot as a member when it last looked. One that adds only the commands is never here.
CREATE TABLE memberships (
    guild INTEGER PRIMARY KEY
);
