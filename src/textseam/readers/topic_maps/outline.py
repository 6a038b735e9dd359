"""A topic a line, nested by indenting, by Markdown headings or by numbers such as 2.1."""

import re
from collections.abc import Iterator

from textseam.readers.topic_maps.topic import Topic

_MARKER = re.compile(r"(#{1,6})\s+|[-*+•◦▪–]\s+|(\d+(?:\.\d+)+)\.?\s+|\d+[.)]\s+")
_RULE = re.compile(r"[-=*_\s]*")
_BELOW_HEADINGS = 7


def read_outline(text: str) -> list[Topic]:
    """A line is `label | synonym | synonym :: definition`. An id is the path of labels."""
    topics: dict[str, Topic] = {}
    path: list[tuple[tuple[int, ...], str]] = []
    for depth, content in _lines(text):
        names, _, definition = content.partition(" :: ")
        label, *synonyms = [name.strip() for name in names.split("|") if name.strip()] or [content]
        while path and path[-1][0] >= depth:
            path.pop()
        parents = (path[-1][1],) if path else ()
        id_ = " > ".join([*parents, label])
        topics.setdefault(id_, Topic(id_, label, tuple(synonyms), definition.strip(), parents))
        path.append((depth, id_))
    return list(topics.values())


def _lines(text: str) -> Iterator[tuple[tuple[int, ...], str]]:
    """Each line's content, and a key that is greater for a line that is nested more deeply."""
    for line in text.expandtabs(4).splitlines():
        if _RULE.fullmatch(line):
            continue
        content, indent = " ".join(line.split()), len(line) - len(line.lstrip())
        marker = _MARKER.match(content)
        hashes, number = marker.groups("") if marker else ("", "")
        depth = len(hashes) or _BELOW_HEADINGS, indent, number.count(".")
        yield depth, content[marker.end() if marker else 0 :]
