"""The segmenting methods, by name."""

from typing import TYPE_CHECKING

from textseam._core.registry import Registry

if TYPE_CHECKING:
    from textseam.segmenting.method import Method

METHODS: "Registry[Method]" = Registry(
    __package__,
    {
        "auto": "auto.model:Auto",
        "texttiling": "texttiling:TextTiling",
        "c99": "c99:C99",
        "aps": "aps:APS",
        "paragraphs": "structural:Paragraphs",
        "sections": "structural:Sections",
        "window": "structural:Window",
    },
)
