"""Hired hands: hiring them, paying them, and keeping them."""
