"""Exploration as a board game: dungeons in squares, and the wilderness in hexes."""
