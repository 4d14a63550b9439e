"""Uploaded files, read into text or sheets of cells. Call these in a worker: some are slow on a large file."""
