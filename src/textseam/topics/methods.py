"""The segmenting methods, by name."""

from collections.abc import Callable

from textseam.topics.aps import APS
from textseam.topics.auto import Auto
from textseam.topics.c99 import C99
from textseam.topics.method import Method
from textseam.topics.structural import Paragraphs, Sections, Window
from textseam.topics.texttiling import TextTiling

METHODS: dict[str, Callable[..., Method]] = {
    "auto": Auto,
    "texttiling": TextTiling,
    "c99": C99,
    "aps": APS,
    "paragraphs": Paragraphs,
    "sections": Sections,
    "window": Window,
}
