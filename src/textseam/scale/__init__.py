"""Work that is too large for one process or for memory: batches, workers and a spool on disk."""
