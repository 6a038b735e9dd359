"""The rest of a thread, folded away on a page or summed up in a terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from textseam._core.values import counted
from textseam.io.threads.transcript import heading_of
from textseam.text.document import Message

_SHOWN_LINES, _SHOWN_CHARACTERS = 12, 900


class Fold(NamedTuple):
    """A thread as a page folds it away."""

    summary: str
    messages: list[tuple[str, str, bool]]  # a heading, the text, and whether the fix is in it


def source_of_fix(messages: Sequence[Message], fix_message: int | None) -> str:
    """As in "5 messages, fix in message 3 by support"."""
    size = counted(sum(bool(message.text) for message in messages), "message")
    if fix_message is None or fix_message >= len(messages):
        return size
    source = messages[fix_message]
    place = f"reply {fix_message}" if fix_message else "the opening one"
    author = f" by {source.author}" if source.author else ""
    return f"{size}, fix in {place}{author}{'' if source.public else ' (private)'}"


def fold_of(messages: Sequence[Message], fix_message: int | None) -> Fold | None:
    shown = [
        (heading_of(number, message, number == fix_message), message.text, number == fix_message)
        for number, message in enumerate(messages)
        if message.text
    ]
    return Fold(source_of_fix(messages, fix_message), shown) if messages else None


def shortened(text: str) -> str:
    """For a terminal, where a pasted log would push the fix off the screen."""
    shown = "\n".join(text[:_SHOWN_CHARACTERS].split("\n")[:_SHOWN_LINES]).rstrip()
    hidden = len(text) - len(shown)
    return f"{shown} [... {hidden:,} more characters]" if hidden > _SHOWN_CHARACTERS / 10 else text
