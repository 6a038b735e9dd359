"""Results to files and terminals."""
