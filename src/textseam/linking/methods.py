"""The linking methods: our own, or a ranking of the segments that a segmenting method makes."""

from textseam.segmenting import methods

# Each with its segmenting method.
METHODS = {"auto": None} | {
    "segments" if name == "auto" else name: name for name in methods.METHODS
}
