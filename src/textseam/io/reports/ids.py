"""The ids that we make up where the input has none."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from textseam.io.tables.formats import TEXT_ENDINGS

# Earlier releases also wrote what Python prints for a missing id.
_ROW_NUMBER = re.compile(r"(?:.*:)?(?:row )?\d+(?:\.0)?|None|nan|<NA>", re.DOTALL)


class Id(NamedTuple):
    name: str
    is_made_up: bool


def ids_for(given: list[str], prefix: str, numbers: Iterable[int | str]) -> list[Id]:
    """A row without an id gets its number, unless another row has that as its id."""
    taken = set(given)

    def numbered(number: int | str) -> str:
        return f"{prefix}row {number}" if f"{prefix}{number}" in taken else f"{prefix}{number}"

    return [
        Id(key or numbered(number), not key) for key, number in zip(given, numbers, strict=False)
    ]


def looks_made_up(id: str) -> bool:
    """Whether it could be a row's number or a file's name, for all that the id itself tells."""
    is_file_name = "." in id and PurePath(id).suffix.lower() in TEXT_ENDINGS
    return is_file_name or _ROW_NUMBER.fullmatch(id) is not None
