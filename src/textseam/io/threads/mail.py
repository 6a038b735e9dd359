"""Mail, from mbox files and files of one message."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from typing import cast

from textseam._core.errors import InputError
from textseam._core.values import unix_lines, without_surrogates
from textseam.io.decoding import decode
from textseam.io.tables.cells import join_paragraphs
from textseam.io.tables.html_cells import plain_text
from textseam.io.tables.table import TableOptions
from textseam.text.document import Message
from textseam.text.mail import address_in

MAIL_ENDINGS = frozenset({".mbox", ".mbx", ".eml"})

# Archives don't always escape a line of text that starts with "From ", but no header follows that.
_ENVELOPE = re.compile(rb"^From \S.*\d\d:\d\d.*\n(?=[!-9;-~]+:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_TRANSPORT_HEADER = re.compile(
    rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)*?(?:message-id|received|mime-version):", re.IGNORECASE
)
_HEADER = re.compile(rb"\s*[!-9;-~]+:")
_MESSAGE_ID = re.compile(r"<([^<>\s]+)>")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# Every header is read as plain text: the parsers of addresses and ids raise on much real mail.
_POLICY = policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))
for _name in ("content-type", "content-disposition"):
    _POLICY.header_factory.map_to_type(_name, HeaderRegistry().registry[_name])  # type: ignore[attr-defined]


@dataclass(frozen=True, kw_only=True)
class Mail:
    message: Message
    id: str
    references: list[str]  # its ancestors, the nearest last
    subject: str
    sent: float | None
    is_automatic: bool


def looks_like_mail(head: bytes) -> bool:
    """Whether it is mail as a program stores it, and not as a person pastes it."""
    head = head[: 1 << 16].removeprefix(_BYTE_ORDER_MARK).lstrip()
    return bool(_ENVELOPE.match(head) or _TRANSPORT_HEADER.match(head))


def read_mails(data: bytes, name: str, options: TableOptions) -> Iterator[Mail]:
    data = data.removeprefix(_BYTE_ORDER_MARK).lstrip()
    if _ENVELOPE.match(data):
        sources = [_ESCAPED_FROM.sub(rb"\1", source) for source in _ENVELOPE.split(data)[1:]]
    elif data and not _HEADER.match(data):
        raise InputError(f"{name}: does not start with a mail's headers; export it as mbox or .eml")
    else:
        sources = [data] if data else []
    return (_mail(message_from_bytes(source, policy=_POLICY), name, options) for source in sources)


def _mail(parsed: EmailMessage, name: str, options: TableOptions) -> Mail:
    def header(field: str) -> str:
        return " ".join(without_surrogates(str(parsed.get(field, ""))).split())

    # A mail that is forwarded as an attachment is often the whole problem.
    attached = [
        part.get_payload(0)
        for part in parsed.walk()
        if part.get_content_type() == "message/rfc822" and part.is_multipart()
    ]
    bodies = (_body(cast("EmailMessage", mail), name, options) for mail in (parsed, *attached))
    text, time = join_paragraphs(bodies), header("date")
    return Mail(
        message=Message(text=text, author=address_in(header("from")), time=time),
        id=header("message-id").strip("<>"),
        references=_MESSAGE_ID.findall(header("references") + header("in-reply-to")),
        subject=header("subject"),
        sent=_seconds(time),
        is_automatic=header("auto-submitted").startswith("auto-replied") or "x-autoreply" in parsed,
    )


def _body(parsed: EmailMessage, name: str, options: TableOptions) -> str:
    if (part := parsed.get_body(("plain", "html"))) is None:
        return ""
    data = cast("bytes", part.get_payload(decode=True))
    try:
        text = data.decode(options.encoding or part.get_content_charset("utf-8"))
    except (LookupError, ValueError):  # the mail names no encoding, or the wrong one
        text = decode(data, name, options.encoding)
    is_html = part.get_content_subtype() == "html"
    return unix_lines(plain_text(f"<div>{text}</div>", marked=True) if is_html else text)


def _seconds(date: str) -> float | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(date)
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    return None
