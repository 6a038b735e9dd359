"""A thread as one text that people can read in a cell, and that we can read back."""

import re
from collections.abc import Sequence

from textseam.text.document import Message

_RULE = "──"
_PRIVATE, _ACCEPTED, _FIX = "private", "accepted", "fix"
_HEAD = re.compile(
    rf"^{_RULE} \d+(?: · by (.*?))?(?: · at (.*?))?((?: · (?:{_PRIVATE}|{_ACCEPTED}|{_FIX}))*)\r?$",
    re.MULTILINE,
)
# A line of a message that looks like a head gets one more space before it, as in mbox files.
_LIKE_A_HEAD = re.compile(rf"^(?= *{_RULE} )", re.MULTILINE)
_ESCAPE = re.compile(rf"^ (?= *{_RULE} )", re.MULTILINE)


def heading_of(number: int, message: Message, is_fix: bool) -> str:
    """Its index, as labels and `fix` count it, and what else is known of it."""
    author, time = (" ".join(text.split()) for text in (message.author, message.time))
    notes = [
        str(number),
        author and f"by {author}",
        time and f"at {time}",
        "" if message.public else _PRIVATE,
        _ACCEPTED if message.accepted else "",
        _FIX if is_fix else "",
    ]
    return " · ".join(filter(None, notes))


def transcript_of(messages: Sequence[Message], fix_message: int | None) -> str:
    return "\n\n".join(
        f"{_RULE} {heading_of(number, message, number == fix_message)}\n"
        + _LIKE_A_HEAD.sub(" ", message.text)
        for number, message in enumerate(messages)
    ).rstrip()


def read_transcript(transcript: str) -> tuple[list[Message], int | None]:
    """The messages, and the index of the one with the fix. None of either from any other text."""
    heads = list(_HEAD.finditer(transcript)) if _HEAD.match(transcript) else []
    ends = [*(head.start() for head in heads[1:]), len(transcript)]
    messages = [
        Message(
            text=_ESCAPE.sub("", transcript[head.end() : end]).strip(),
            author=head[1] or "",
            time=head[2] or "",
            public=_PRIVATE not in head[3],
            accepted=_ACCEPTED in head[3],
        )
        for head, end in zip(heads, ends, strict=False)
    ]
    return messages, next((number for number, head in enumerate(heads) if _FIX in head[3]), None)
