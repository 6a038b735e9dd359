"""The default method: an exact search for the segments that hang together best."""

from textseam.segmenting.auto.model import Auto

__all__ = ["Auto"]
