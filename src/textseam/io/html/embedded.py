"""What stands in a page's text for its images, drawings and other embedded things."""

import re

from textseam.io.documents.scripts import Unreadable
from textseam.io.html import Element, integer

_OBJECTS = {"iframe": "embedded page", "embed": "embedded object", "object": "embedded object"}
_OBJECTS |= {"video": "video", "audio": "audio", "canvas": "drawing"}
_SPECK_SIZE = 2  # pixels; these only count visits or keep things apart


def stand_in(element: Element, unreadable: Unreadable, *, in_heading: bool) -> str | None:
    """None for an element that is read as usual. Ornaments give nothing."""
    tag = str(element.tag)
    if tag == "input" and element.get("type") == "checkbox":
        return "☒ " if "checked" in element.attrib else "☐ "
    if tag not in ("img", "svg", *_OBJECTS) or (tag == "object" and _has_text(element)):
        return None
    if _is_ornament(element):
        return ""
    if tag in _OBJECTS:
        return unreadable.mark(_OBJECTS[tag])
    description = _description(element)
    if description and not re.search(r"\w", description):  # an emoji
        return description
    if in_heading or (tag == "svg" and not description):
        return ""
    return unreadable.image(description)


def _has_text(element: Element) -> bool:
    return any(text.strip() for text in element.itertext())


def _is_ornament(element: Element) -> bool:
    is_unsaid = element.get("aria-hidden") == "true" or element.get("role") == "presentation"
    sizes = (integer(element, side, _SPECK_SIZE + 1) for side in ("width", "height"))
    is_speck = element.tag != "svg" and min(sizes) <= _SPECK_SIZE
    return is_unsaid or is_speck or element.get("alt") == ""


def _description(image: Element) -> str:
    """A drawing's labels say what it shows. An icon has none."""
    if image.tag == "svg":
        labels = " ".join("".join(label.itertext()) for label in image.iter("text"))
        is_figure = labels or image.get("role") == "img"
        names = [image.get("aria-label") or image.findtext("title") or "", labels]
        return " ".join(names).strip() if is_figure else ""
    return (image.get("alt") or image.get("title", "")).strip()
