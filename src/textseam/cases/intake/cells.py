"""Cells that stand for something other than their text."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from textseam._core.values import as_text
from textseam.splitting.markers import NOTHING

_PLACEHOLDER = re.compile(rf"(?: [\s.?!*_()\[\]–—-] | {NOTHING}\b )*+", re.VERBOSE | re.IGNORECASE)


def is_placeholder(solution: str) -> bool:
    """Whether it only says that there is none, as "N/A" and a dash do."""
    return bool(_PLACEHOLDER.fullmatch(solution))


def with_nested_values(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """Our tables hold lists and objects as JSON. Text that only resembles that stays text."""
    return {name: _nested(cell) for name, cell in metadata.items()}


def _nested(cell: Any) -> Any:
    if isinstance(cell, str) and cell.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            if as_text(value := json.loads(cell)) == cell:
                return value
    return cell
