"""The default method: a built-in prior, refined by what a corpus teaches about itself."""

from textseam.splitting.auto.model import Auto

__all__ = ["Auto"]
