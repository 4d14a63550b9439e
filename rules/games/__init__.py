"""Particular classes and games. Nothing below names one of them."""
