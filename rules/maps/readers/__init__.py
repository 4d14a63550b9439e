"""One module for each way in which a map is written. `rules.maps.reading` chooses between them."""
