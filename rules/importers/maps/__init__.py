"""One module for each way in which a map is written. `rules.importers.maps.reading` chooses between them."""
