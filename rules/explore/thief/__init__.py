"""What only a thief can do."""
