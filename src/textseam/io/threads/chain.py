"""A text that holds several mails, each below its header block or its "... wrote:" line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from textseam._core.errors import InputError
from textseam.io.tables.dates import readings
from textseam.text.document import Document, Message, trim
from textseam.text.mail import (
    ATTRIBUTION,
    HEADER_BLOCK,
    REPLY_SUBJECT,
    address_in,
    header_fields,
    unquoted,
)

_MAY_HOLD_MAIL = re.compile(
    r"(?:From|Von|De|Van|Da|wrote|schrieb.{0,99}|écrit|escri\w+|scritto|schreef.{0,99})\*{0,2} ?:"
)
_HEAD = re.compile(f"{HEADER_BLOCK.pattern}|{ATTRIBUTION.pattern}", HEADER_BLOCK.flags)
_TIME = re.compile(r"\w+ (.*\d:\d\d(?::\d\d)?(?: ?[AP]M)?|.*(?=,)),? (.*)")
_VERB = re.compile(r"\s*(?:a écrit|ha scritto|wrote|escri\w+|escreveu|schrieb|schreef)\s*:?\s*")
_TELLING_LETTERS = 30  # of a quotation, to know it again
_MOST_COMPARED = 200  # quotations in one text, which keeps the time linear
_QUOTED_LINES = re.compile(r"(?:\s*+>.*+)++")
_OF_A_MAIL = re.compile(
    r"\w(?:@| at )\w|--|__|Sent|Gesendet|Envoyé|Enviad|Verzonden|Inviato|: *R[Ee]:"
)


class _Mail(NamedTuple):
    message: Message
    subject: str = ""
    is_cited: bool = False  # by a later mail, which stands above it


def with_mails(document: Document) -> Document:
    """The document as a thread if its text is one; the text stays as it is."""
    is_plain = not document.messages and document.sentences is None
    if not (is_plain and _MAY_HOLD_MAIL.search(document.text)):
        return document
    messages = mails_in(document.text)
    return replace(document, messages=tuple(messages)) if messages else document


def mails_in(text: str) -> list[Message]:
    """Oldest first; none if the text is no mail, and quotes none but itself."""
    bare = unquoted(text)
    heads = list(_HEAD.finditer(bare))
    if len(heads) <= _MOST_COMPARED:
        letters = _letters(bare) if heads else ""
        heads = [head for head in heads if not _cites_this_text(head, letters)]
    heads = [head for head in heads if not header_fields(head[0]).get("from", "")[:1].isdigit()]
    if not heads or (len(heads) == 1 and _is_a_form(heads[0][0])):
        return []
    mails = [mail for mail in _mails(text, heads) if mail.message.text]
    return [mail.message for mail in _in_order(mails)]


def _is_a_form(head: str) -> bool:
    """A memo and a flight have a "From:" and a "Date:" too, but no address and no "Sent:"."""
    return bool(header_fields(head)) and not _OF_A_MAIL.search(head)


def _cites_this_text(head: re.Match[str], letters: str) -> bool:
    """Such a quotation is no further mail, but a part of the one that quotes."""
    quotation = head.string[head.end() : head.end() + 10 * _TELLING_LETTERS]
    start = _letters(quotation)[:_TELLING_LETTERS]
    return not header_fields(head[0]) and len(start) > 10 and letters.count(start) > 1


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _mails(text: str, heads: list[re.Match[str]]) -> Iterator[_Mail]:
    edges = [*(head.start() for head in heads), len(text)]
    top = _message(text, 0, edges[0])
    yield _Mail(top)
    for head, (start, end) in zip(heads, pairwise(edges), strict=True):
        fields = header_fields(head[0]) or _attributed(head[0])
        reply = end if top.text else _reply_below(text, head.end(), end)
        message = _message(text, start, reply)
        author, time = address_in(fields.get("from", "")), fields.get("date", "")
        is_cited = "subject" not in fields or head[0].lstrip().startswith(("--", "__"))
        yield _Mail(replace(message, author=author, time=time), fields.get("subject", ""), is_cited)
        yield _Mail(_message(text, reply, end), "Re:")


def _attributed(line: str) -> dict[str, str]:
    """From "On 5 Jan 2026, at 09:00, Help Desk <desk@example.com> wrote:"."""
    before_address, bracket, address = " ".join(line.split()).partition("<")
    parts = _TIME.fullmatch(before_address)
    name = _VERB.sub("", parts[2]) if parts else ""
    return {"from": bracket + address or name, "date": parts[1] if parts else ""}


def _reply_below(text: str, start: int, end: int) -> int:
    """Where a quotation ends, if its reply follows it."""
    quotation = _QUOTED_LINES.match(text, start, end)
    return quotation.end() if quotation else end


def _message(text: str, start: int, end: int) -> Message:
    start, end = trim(text, start, end)
    return Message(text=text[start:end], start=start, end=end)


def _in_order(mails: list[_Mail]) -> list[_Mail]:
    """By their dates, or else by which of the outer two is a reply."""
    if len(mails) < 2:
        return mails
    dated = [mail.message.time for mail in mails if mail.message.time]
    with suppress(InputError):
        ways = readings(dated, None, str) if len(dated) > 1 else []
        falls = {(way[0] or 0) > (way[-1] or 0) for way in ways if way[0] != way[-1]}
        if len(falls) == 1:
            return mails[::-1] if falls.pop() else mails
    first, last = (bool(REPLY_SUBJECT.match(mail.subject)) for mail in (mails[0], mails[-1]))
    if first != last and mails[0].message.author:
        return mails[::-1] if first else mails
    return mails[::-1] if mails[1].is_cited or not mails[0].message.author else mails
