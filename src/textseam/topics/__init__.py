"""One document to its topic segments."""
