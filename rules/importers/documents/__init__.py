"""Bytes become a document of blocks, by one library for each format. Start at `opening.read_document`."""
