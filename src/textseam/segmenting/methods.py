"""The segmenting methods, by name."""

from collections.abc import Callable

from textseam.segmenting.aps import APS
from textseam.segmenting.auto import Auto
from textseam.segmenting.c99 import C99
from textseam.segmenting.method import Method
from textseam.segmenting.structural import Paragraphs, Sections, Window
from textseam.segmenting.texttiling import TextTiling

METHODS: dict[str, Callable[..., Method]] = {
    "auto": Auto,
    "texttiling": TextTiling,
    "c99": C99,
    "aps": APS,
    "paragraphs": Paragraphs,
    "sections": Sections,
    "window": Window,
}
