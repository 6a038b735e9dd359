"""Results as a pandas dataframe."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from textseam._core.checks import check_type, suggesting
from textseam._core.errors import InputError
from textseam._core.extras import require
from textseam.cases.themes.result import Theme
from textseam.results.kinds import Result, of_one_kind
from textseam.segmenting.result import Segment
from textseam.splitting.result import Split

if TYPE_CHECKING:
    import pandas as pd


_INTEGER = re.compile("0|-?[1-9][0-9]{0,17}")  # just as Python writes one, and within 64 bits


@suggesting
def to_frame(
    results: Result | Iterable[Result], *, index: "pd.Index[Any] | None" = None
) -> "pd.DataFrame":
    """A row for each split, segment, target, case or theme, indexed by its id, document or rank.

    Ids that are all whole numbers become integers, so that the result joins onto the frame whose
    column went in. Where that frame has dates, several levels or digits as text in its index, pass
    its `index`, and the rows get its own labels.
    """
    pandas = require("pandas", "pandas")
    check_type("index", index, pandas.Index | None, "the index of a dataframe")
    listed = of_one_kind(results)
    first = listed[0] if listed else None
    key = "document" if isinstance(first, Segment) else "rank" if isinstance(first, Theme) else "id"
    has_threads = any(isinstance(result, Split) and result.messages for result in listed)
    rows = [_row(result, has_threads) for result in listed]
    ids = [str(row.pop(key)) for row in rows]
    labels = pandas.Index(_numbered(ids), name=key) if index is None else _labels(ids, index)
    try:
        frame = pandas.DataFrame(rows, index=labels)
    except UnicodeEncodeError:  # Arrow's strings can't hold a lone surrogate
        frame = pandas.DataFrame(rows, index=labels, dtype=object)
    return cast("pd.DataFrame", frame)


def _row(result: Result, has_threads: bool) -> dict[str, Any]:
    if isinstance(result, Theme):
        row = result.to_dict()
        periods = row.pop("timeline", {})
        return {**row, **periods}
    row = _split_row(result, has_threads) if isinstance(result, Split) else result.to_dict()
    row.pop("metadata", None)
    return row | {
        f"metadata.{name}" if name in row else name: value
        for name, value in result.metadata.items()
    }


def _split_row(split: Split, has_threads: bool) -> dict[str, Any]:
    own = {
        **({"fix": split.fix_text, "solved": split.solved} if has_threads else {}),
        "id": split.id,
        "confidence": float("nan") if split.confidence is None else split.confidence,
        "flags": list(split.flags),
        "boundaries": list(split.boundaries),
    }
    texts = [split.problem, *map(split.text_of, split.roles[1:])]
    names = [f"parts.{role}" if role in own else role for role in split.roles]
    parts = dict(zip(names, texts, strict=True))
    # As in a sheet, the fix follows the problem.
    return dict.fromkeys([names[0], *(["fix", "solved"] * has_threads)]) | parts | own


def _numbered(ids: list[str]) -> list[int] | list[str]:
    return list(map(int, ids)) if all(map(_INTEGER.fullmatch, ids)) else ids


def _labels(ids: list[str], index: "pd.Index[Any]") -> "pd.Index[Any]":
    places = {str(label): place for place, label in enumerate(index)}
    try:
        return index.take([places[id_] for id_ in ids])
    except KeyError as error:
        raise InputError(
            f"the index has no label {error}: pass the index of the column that went in"
        ) from error
