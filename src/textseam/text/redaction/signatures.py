"""Names that a text gives away itself. A mail's author may be known by an address alone."""

import re

from textseam.text.redaction.words import CROWDS, FUNCTION_WORDS, ROLES

_NAME = r"[A-ZÀ-Þ][a-zß-ž][\w'’-]{0,30}+"
_MAILBOX = re.compile(
    r"""(?:From:|To:|Cc:|,|[AP]M|:\d\d)\ "?((?:[A-ZÀ-Þ][\w'.-]{0,30}+,?\ ?){2,4}+)"?\ ?
    [<\[](?:mailto:)?([\w.+-]{1,64}+(?:@|\ at\ )[\w.-]{1,100}+)""",
    re.VERBOSE,
)
_SIGNED = re.compile(
    rf"""^(?i:(?:many\ )?thanks|thank\ you|cheers|best|(?:(?:best|kind|warm)\ )?regards|sincerely)
    (?:,\ |[,.!]?[\ \t\r]{{0,9}}\n\s{{0,9}})
    ({_NAME}(?:\ [A-Z]\.)?(?:\ {_NAME}){{0,2}})[\ \r]{{0,9}}$""",
    re.VERBOSE | re.MULTILINE,
)
_GREETED = re.compile(
    rf"^(?:Hi|Hello|Hey|Dear) (?:(?:Mr|Mrs|Ms|Dr)\.? )?({_NAME}(?: {_NAME})?) ?[,!\r\n]",
    re.MULTILINE,
)
_NOBODY = (ROLES | CROWDS | FUNCTION_WORDS) - {"will", "may"}


def mailboxes(text: str) -> list[tuple[str, str]]:
    """The names and addresses in the headers of quoted mails."""
    return _MAILBOX.findall(text) if "@" in text or " at " in text else []


def signer(text: str) -> str:
    """The first, since later ones sign what is quoted."""
    return next(filter(_is_somebody, _SIGNED.findall(text)), "")


def greeted_or_signing(text: str) -> list[str]:
    return list(filter(_is_somebody, [*_SIGNED.findall(text), *_GREETED.findall(text)]))


def _is_somebody(name: str) -> bool:
    return _NOBODY.isdisjoint(re.split("[ -]", name.lower()))
