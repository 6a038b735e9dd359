"""The kinds of result."""

from collections.abc import Iterable
from typing import Any

from textseam._core.errors import InputError
from textseam.cases.result import Case
from textseam.segmenting.result import Segment
from textseam.splitting.result import Split

Result = Split | Segment | Case


def of_one_kind(results: Any) -> list[Any]:
    listed = list(results) if isinstance(results, Iterable) else [results]
    if not any(all(isinstance(item, kind) for item in listed) for kind in (Split, Segment, Case)):
        kinds = ", ".join(sorted({type(item).__name__ for item in listed}))
        raise InputError(f"expected splits, segments, targets or cases, of one kind, not {kinds}")
    return listed
