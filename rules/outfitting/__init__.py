"""The shop, and a new character's kit."""
