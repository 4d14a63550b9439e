"""What objects, traps and powers do, as data, and the one interpreter that plays it."""
