"""Torchbearer's conflicts: two teams, scripted in secret and revealed pair by pair."""
