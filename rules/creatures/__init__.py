"""Anything with hit points, whether character, ally or monster: its wounds, its defences and its conditions."""
