"""JSON text to values that can be written as strict JSON again."""

import json
import re
from collections.abc import Callable
from typing import Any

from textseam._core.errors import InputError
from textseam._core.values import without_surrogates
from textseam.io.limits import MAX_NESTING

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def _finite(literal: str) -> float | str:
    number = float(literal)
    return literal if abs(number) == float("inf") else number


_parse_json: Callable[[str], Any] = json.JSONDecoder(
    parse_float=_finite, parse_constant=lambda _: None, strict=False
).decode


def load_json(text: str, name: str, line: int = 1) -> Any:
    """Parse JSON that starts on `line` of its file, into values that strict JSON can hold.

    NaN and Infinity become null, and half a surrogate pair becomes U+FFFD.
    """
    try:
        value = _parse_json(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {line + error.lineno - 1}, column {error.colno}: not valid JSON "
            f"({error.msg.removesuffix(' at')}); correct it or export the file again"
        ) from None
    except RecursionError:
        raise _too_deep(name, line) from None
    except ValueError:
        raise InputError(
            f"{name}, from line {line}: a number has too many digits; put it in quotes"
        ) from None
    if text.count("[") + text.count("{") > MAX_NESTING and _nested_too_deep(value):
        raise _too_deep(name, line)
    if _SURROGATE_ESCAPE.search(text):
        return json.loads(without_surrogates(json.dumps(value, ensure_ascii=False)))
    return value


def _nested_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    return bool(level)


def _too_deep(name: str, line: int) -> InputError:
    return InputError(
        f"{name}, from line {line}: JSON nested more than {MAX_NESTING} levels deep; "
        "export flatter records"
    )
