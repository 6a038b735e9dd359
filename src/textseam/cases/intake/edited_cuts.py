"""The parts of a row of `split` whose `boundaries` or `offsets` a person has changed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.tables.numbers import counts
from textseam.splitting.labelling import fit_label
from textseam.splitting.labels import Label, label_of
from textseam.splitting.outline import report_sentences
from textseam.splitting.result import ROLES
from textseam.text.document import Document, Span
from textseam.text.languages import detect_language

Row = Mapping[str, Any]
Parts = list[tuple[str, str]]  # roles and texts, in the order of the report


def edited_parts(row: Row, place: str) -> Parts | None:
    """None if the row's cut is still that of its `parts`."""
    parts = row["parts"]
    has_cut = row.get("boundaries") is not None or row.get("offsets") is not None
    if not (has_cut and parts and all(isinstance(part.get("start"), int) for part in parts)):
        return None
    label = replace(label_of({**row, "fix": None}, place, ROLES), text_hash="")
    starts = _sentence_starts(row, label, place)
    if _is_unchanged(label, starts):
        return None
    text = _text_of(parts, place)
    roles = label.roles[::-1] if label.is_solution_first else label.roles
    sentences = [Span(start, start) for start in starts]
    given = fit_label(label, text, sentences, roles if len(roles) > 1 else ROLES)
    edges = pairwise([0, *given.offsets, len(text)])
    return [(role, text[a:b].strip()) for role, (a, b) in zip(given.roles, edges, strict=True)]


def _is_unchanged(label: Label, starts: Sequence[int]) -> bool:
    if label.offsets is not None:
        return label.offsets == label.part_starts
    boundaries = label.boundaries or ()
    if not starts:  # only their number can be checked
        return len(boundaries) == len(label.part_starts or ())
    return tuple(starts[b] if b < len(starts) else -1 for b in boundaries) == label.part_starts


def _sentence_starts(row: Row, label: Label, place: str) -> Sequence[int]:
    """Earlier releases did not write them. If ours count otherwise now, there are none."""
    if row.get("unit_starts") is not None:
        return counts(row["unit_starts"], "unit_starts", place)
    language = detect_language([part["text"] for part in row["parts"]])
    starts = [
        part["start"] + sentence.start
        for part in row["parts"]
        for sentence in report_sentences(Document(part["text"]), language)
    ]
    if label.unit_count in (None, len(starts)):
        return starts
    current_observer().warn(
        "some rows count their sentences otherwise than this release, so their 'parts' are stored, "
        "whatever their 'boundaries' say; to move such a cut, give 'offsets'"
    )
    return ()


def _text_of(parts: Sequence[Row], place: str) -> str:
    """The report, but for which white space lay between its parts."""
    text = ""
    for part in parts:
        gap = part["start"] - len(text)
        is_intact = part.get("end") in (None, part["start"] + len(part["text"]))
        if gap < 0 or not is_intact:
            raise InputError(f"{place}: both its cut and its text were changed; change only one")
        text += (" " if gap == 1 else "\n" * gap) + part["text"]
    return text
