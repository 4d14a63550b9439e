"""Enchanted objects. A kind is data, and `using` plays it."""
