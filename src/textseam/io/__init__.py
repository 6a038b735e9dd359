"""What no job owns: reading tables, documents and threads, and writing results."""
