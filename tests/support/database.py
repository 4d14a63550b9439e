"""A database's contents, straight from the file."""

import sqlite3
from contextlib import closing


def query(database, sql, *parameters):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql, parameters).fetchall()


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        return "\n".join(sorted(connection.iterdump()))


def totals_are_true(database):
    """Whether every running total is the sum of the bytes that it stands for."""
    return not query(
        database,
        """
        WITH weights (campaign, size, undo_size) AS (
            SELECT campaign, length(CAST(body AS BLOB)), 0 FROM parts
            UNION ALL SELECT campaign, length(CAST(body AS BLOB)), length(CAST(body AS BLOB)) FROM undo
            UNION ALL SELECT campaign, size, 0 FROM journal
            UNION ALL SELECT campaign, length(data), 0 FROM pictures
        )
        SELECT id, size, undo_size FROM campaigns
        EXCEPT SELECT campaign, sum(size), sum(undo_size) FROM weights GROUP BY campaign
        """,
    )
