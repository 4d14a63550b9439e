"""A key as an adventure prints it: its rooms, what they state, and what can only be guessed from their words."""
