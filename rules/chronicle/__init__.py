"""What a campaign remembers: its notes, its dated events, and a report of each delve."""
