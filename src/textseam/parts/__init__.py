"""A corpus of reports to their ordered parts."""
