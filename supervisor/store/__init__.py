"""A repository's state: one SQLite file, with the runs' files beside it."""
