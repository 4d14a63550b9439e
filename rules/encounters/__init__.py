"""What the party meets: rolled on the site's tables, with its number, distance and mood."""
