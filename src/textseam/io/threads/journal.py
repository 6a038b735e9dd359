"""A ServiceNow journal: all its entries in one cell, the newest first."""

import re

from textseam.io.tables.html_cells import plain_text
from textseam.text.document import Message

# As in "2026-01-05 09:30:00 - Help Desk (Work notes)".
_HEAD = re.compile(
    r"^[ \t]*(\d[\w./-]{5,11} \d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[AP]M)?(?: [A-Z]{2,5})?)"
    r" [-–] (.{1,120}) \(((?:[^()\n]|\([^()\n]{1,30}\)){1,60})\)[ \t]*\r?$",
    re.MULTILINE,
)
_LONGEST_HEAD = 300
_PUBLIC = re.compile("(?!.*(?:intern|privat)).*(?:omment|omentari|opmerking)", re.IGNORECASE)
_CODE = re.compile(r"\[code\](.*?)(?:\[/code\]|\Z)", re.DOTALL)


def is_journal(text: str) -> bool:
    return _HEAD.match(text[:_LONGEST_HEAD].lstrip()) is not None


def has_private_entry(text: str) -> bool:
    return is_journal(text) and not all(entry.public for entry in entries_of(text))


def entries_of(journal: str) -> list[Message]:
    """Oldest first."""
    heads = list(_HEAD.finditer(journal))
    ends = [*(head.start() for head in heads[1:]), len(journal)]
    return [
        Message(
            text=_without_code_tags(journal[head.end() : end].strip()),
            author=head[2],
            time=head[1],
            public=_PUBLIC.match(head[3]) is not None,
        )
        for head, end in zip(heads, ends, strict=False)
    ][::-1]


def _without_code_tags(text: str) -> str:
    """They hold HTML, not code."""
    return _CODE.sub(lambda part: plain_text(f"<div>{part[1]}</div>", marked=True), text)
