"""A topic map to each topic's best passages."""
