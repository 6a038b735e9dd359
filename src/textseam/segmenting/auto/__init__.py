"""The default method: an exact search for the segments that hang together best."""
