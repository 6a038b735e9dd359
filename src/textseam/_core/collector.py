"""The garbage collector's setting for the command and its workers."""

# New objects between two garbage collections. We make very many and few
# cycles, so that at Python's 700 the collector takes much of the time.
COLLECTOR_THRESHOLD = 1_000_000
