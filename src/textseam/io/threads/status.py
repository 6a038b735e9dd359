"""Trackers' words for what became of a ticket."""

import re
from typing import Any

from textseam.io.threads.records import name_of
from textseam.text.document import Status

_LONGEST_STATUS = 60  # characters; a longer cell tells the fix itself
_WORDS: dict[Status, str] = {
    "dismissed": r"duplicate|reproduc|won.?t|not.planned|incomplete|more info|declined|rejected"
    r"|cancel|withdrawn|not solved|no re(?:solution|sponse)|stale|obsolete|works ?for ?me",
    "fixed": r"^(?:fixed|done|answered)$|solved \(|(?:solution|workaround) provided",
    # Helpdesks say these of every ticket that they are done with.
    "closed": r"^(?:closed|solved|resolved|completed?)\b",
    "open": r"^(?:(?:re)?open|new$|to do|backlog|pending|a?waiting|in progress|(?:on.)?hold)",
}
_PATTERNS = {status: re.compile(words, re.IGNORECASE) for status, words in _WORDS.items()}


def status_of(*cells: Any) -> Status:
    """By the first cell that says anything known. A resolution goes before a state."""
    names = (name for name in map(name_of, cells) if len(name) <= _LONGEST_STATUS)
    found = (status for name in names for status, words in _PATTERNS.items() if words.search(name))
    return next(found, "")
