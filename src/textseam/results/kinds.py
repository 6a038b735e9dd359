"""The kinds of result."""

from collections.abc import Iterable
from typing import Any, get_args

from textseam._core.errors import InputError
from textseam.cases.result import Case
from textseam.cases.themes.result import Theme
from textseam.segmenting.result import Segment
from textseam.splitting.result import Split

Result = Split | Segment | Case | Theme


def of_one_kind(results: Any) -> list[Any]:
    listed = list(results) if isinstance(results, Iterable) else [results]
    if not any(all(isinstance(item, kind) for item in listed) for kind in get_args(Result)):
        kinds = ", ".join(sorted({type(item).__name__ for item in listed}))
        raise InputError(
            f"expected splits, segments, targets, cases or themes, of one kind, not {kinds}"
        )
    return listed
