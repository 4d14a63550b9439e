"""The one reader of monsters as people keep them. Each layout gives `Block`s, and `reading` makes them monsters."""
