"""Find the seams in text."""
