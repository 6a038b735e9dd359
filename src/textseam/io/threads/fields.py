"""Messages from records whose fields have the usual names."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from textseam.io.tables.cells import as_key, as_message
from textseam.io.tables.names import names_text, words_of
from textseam.io.threads.records import at, name_of
from textseam.io.threads.status import status_of
from textseam.text.document import Message, Status

# Best first, in lower case and without spaces.
_NAMES = {
    "text": "text plainbody bodytext body content message comment description",
    "title": "title subject summary shortdescription",
    "author": "author authorname authorid user username userid from sender createdby syscreatedby "
    "by reporter requester requesterid caller callerid openedby role",
    "time": "time createdat created syscreatedon timestamp date sentat openedat opened",
    "public": "public ispublic jsdpublic ispublished",
    "private": "private isprivate internal isinternal",
    "visibility": "visibility element type",
    "accepted": "accepted isaccepted acceptedanswer isanswer issolution",
    "resolution": "resolution statereason closecode resolutioncode",
    "state": "status state incidentstate",
}
_YES, _NO = ("true", "yes", "y", "1"), ("false", "no", "n", "0")
_PRIVATE_KINDS = "private", "internal", "internalnote", "privatenote", "worknotes", "whisper"


def key_for(role: str, keys: Iterable[Any]) -> str | None:
    """Which of the keys holds the author, the time, or another of the roles above."""
    return _keys_by_role(tuple(keys)).get(role)


def field(record: Mapping[str, Any], role: str) -> Any:
    key = key_for(role, record)
    return None if key is None else record[key]


def message_of(record: Any, **known: Any) -> Message:
    """From an object or a bare text. `known` has the fields that the caller has found already."""
    if not isinstance(record, Mapping):
        return Message(text=as_message(record))
    found: dict[str, Any] = {
        "author": name_of(field(record, "author")),
        "time": as_key(field(record, "time")),
        "public": is_public(record),
        "accepted": _word(field(record, "accepted")) in _YES,
    }
    if "text" not in known:
        found["text"] = as_message(field(record, "text"))
    return Message(**found | known)


def is_public(record: Mapping[str, Any]) -> bool:
    return not (
        _word(field(record, "public")) in _NO
        or _word(field(record, "private")) in _YES
        or _word(field(record, "visibility")) in _PRIVATE_KINDS
        or at(record, "visibility", "type") in ("role", "group")
    )


def status_in(record: Mapping[str, Any]) -> Status:
    return status_of(field(record, "resolution"), field(record, "state"))


def _word(value: Any) -> str:
    return "" if value is None else "".join(words_of(as_key(value)))


@lru_cache(maxsize=256)
def _keys_by_role(keys: tuple[Any, ...]) -> dict[str, str]:
    folded = {"".join(words_of(key)): key for key in reversed(keys) if isinstance(key, str)}
    roles = {
        role: folded[name]
        for role, names in _NAMES.items()
        for name in reversed(names.split())
        if name in folded
    }
    texts = (key for key in folded.values() if names_text(key) and key != roles.get("title"))
    return roles if "text" in roles or not (key := next(texts, None)) else roles | {"text": key}
