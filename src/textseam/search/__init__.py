"""Finding pieces again: ranking, the case base, and link targets."""
