"""Lights, weariness, plans, the marching order, and what the party meets."""
