"""Users' values, reduced to what the output formats can hold."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from datetime import date, time
from typing import Any

# Escapes and other controls, lone surrogates, and the overrides that reverse text on screen.
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")


def plain(value: Any) -> Any:
    """The value in JSON's types: dates become ISO 8601, NaN None, and unknown types text."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, date | time):
        return value.isoformat()
    return plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def storable(value: Any) -> Any:
    """In JSON's types, and without the halves of surrogate pairs that UTF-8 can't hold."""
    return json.loads(without_surrogates(json.dumps(plain(value), ensure_ascii=False)))


def as_text(value: Any) -> str:
    """The value as one cell shows it: nothing for None, and JSON for nested values."""
    value = plain(value)
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def without_surrogates(text: str) -> str:
    """Lone surrogates can't be encoded, so they become U+FFFD."""
    return _SURROGATE.sub("\ufffd", text)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def visible(text: str) -> str:
    r"""Text that is safe to show: a control character is spelt out, as in `\x1b`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], unix_lines(text))


def is_missing(value: Any) -> bool:
    """None, or what pandas has for an empty cell."""
    return value is None or (
        not isinstance(value, Iterable) and str(value) in ("nan", "<NA>", "NaT")
    )
