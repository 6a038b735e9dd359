"""Trackers' and mailers' exports, as threads of messages."""
