"""The case base: problems with their solutions, in one SQLite file."""
