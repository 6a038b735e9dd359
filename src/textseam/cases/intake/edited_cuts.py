"""The parts of a row of `split` whose `boundaries` or `offsets` a person has changed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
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
    if label.unit_starts is None and label.offsets is None:
        label = replace(label, unit_starts=_sentence_starts(parts, label))
    if _is_unchanged(label):
        return None
    text = _text_of(parts, place)
    roles = label.roles[::-1] if label.is_solution_first else label.roles
    sentences = [Span(start, start) for start in label.unit_starts or ()]
    given = fit_label(label, text, sentences, roles if len(roles) > 1 else ROLES)
    edges = pairwise([0, *given.offsets, len(text)])
    return [(role, text[a:b].strip()) for role, (a, b) in zip(given.roles, edges, strict=True)]


def _is_unchanged(label: Label) -> bool:
    if label.offsets is None and label.unit_starts is None:  # only their number can be checked
        return len(label.boundaries or ()) == len(label.part_starts or ())
    return label.in_characters == label.part_starts


def _sentence_starts(parts: Sequence[Row], label: Label) -> tuple[int, ...] | None:
    """Earlier releases did not write them. If ours count otherwise now, there are none."""
    language = detect_language([part["text"] for part in parts])
    starts = [
        part["start"] + sentence.start
        for part in parts
        for sentence in report_sentences(Document(part["text"]), language)
    ]
    if label.unit_count in (None, len(starts)):
        return tuple(starts)
    current_observer().warn(
        "some rows count their sentences otherwise than this release, so their 'parts' are stored, "
        "whatever their 'boundaries' say; to move such a cut, give 'offsets'"
    )
    return None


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
