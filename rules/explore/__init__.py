"""Maps, skills and running away."""
