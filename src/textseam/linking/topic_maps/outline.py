"""A topic a line, nested by indenting, by Markdown headings or by numbers such as 2.1."""

import re
from collections.abc import Iterator

from textseam.linking.topic_maps.topic import Topic

_MARKER = re.compile(r"(#{1,6}) |[-*+•◦▪–] |\d+[.)] ")
_NUMBER = re.compile(r"(\d+(?:\.\d+)*)[.)]? ")
_RULE = re.compile(r"[-=*_\s]*")
_BELOW_HEADINGS = 7


def read_outline(text: str) -> list[Topic]:
    """A line is `label | synonym | synonym :: definition`. An id is the path of labels."""
    topics: dict[str, Topic] = {}
    path: list[tuple[tuple[int, ...], str]] = []
    for depth, content in _lines(text):
        names, _, definition = content.partition(" :: ")
        label, *synonyms = names.split(" | ")
        while path and path[-1][0] >= depth:
            path.pop()
        parents = (path[-1][1],) if path else ()
        id_ = " > ".join([*parents, label])
        topics.setdefault(id_, Topic(id_, label, tuple(synonyms), definition.strip(), parents))
        path.append((depth, id_))
    return list(topics.values())


def _lines(text: str) -> Iterator[tuple[tuple[int, ...], str]]:
    """Each line's content, and a key that is greater for a line that is nested more deeply."""
    lines = [line for line in text.expandtabs(4).splitlines() if not _RULE.fullmatch(line)]
    # Unless every line has one, a number such as 802.11 is part of its label.
    is_numbered = all(_NUMBER.match(" ".join(line.split())) for line in lines)
    is_numbered = is_numbered and any(re.match(r"\s*1[.)]?\s", line) for line in lines)
    for line in lines:
        content, indent = " ".join(line.split()), len(line) - len(line.lstrip())
        if is_numbered and (number := _NUMBER.match(content)):
            yield (number[1].count("."), indent), content[number.end() :]
        elif marker := _MARKER.match(content):
            yield (len(marker[1] or "") or _BELOW_HEADINGS, indent), content[marker.end() :]
        else:
            yield (_BELOW_HEADINGS, indent), content
