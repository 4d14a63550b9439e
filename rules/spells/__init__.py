"""Spells: what each does, preparing and casting them, and losing them."""
