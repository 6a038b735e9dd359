"""The fix in a thread: which message tells it, if any, and in which sentences."""
