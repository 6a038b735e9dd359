"""Themes: what keeps coming back in a case base."""
