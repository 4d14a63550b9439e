"""Running away: from an encounter, from a room of the key, or out of a fight."""
