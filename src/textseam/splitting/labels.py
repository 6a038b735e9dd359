"""Labels: where a person says that a report's parts start."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from textseam._core.errors import InputError
from textseam._core.observer import argument
from textseam.io.cuts import Cuts, cuts_of
from textseam.io.labels import Labels, label_rows
from textseam.io.tables.cells import as_key
from textseam.io.tables.numbers import count
from textseam.text.document import Document, Span


class FixLabel(NamedTuple):
    """A piece of a thread's fix: its message, perhaps with a span in it; or else its text."""

    message: int | None = None
    span: Span | None = None
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Label(Cuts):
    """One row, with what only a report's label can say."""

    texts: tuple[str, ...] | None = None  # per role, from the columns of a corrected sheet
    is_solution_first: bool = False
    fix: tuple[FixLabel, ...] | None = None  # empty if the thread has none


def read_labels(source: Labels, roles: Sequence[str]) -> dict[str, Label]:
    """By report id, from a file, from rows or results, or from a mapping of ids to boundaries."""
    return {id_: label_of(row, place, roles) for id_, row, place in label_rows(source, "report")}


def label_of(row: Mapping[str, Any], place: str, roles: Sequence[str]) -> Label:
    has_texts = all(isinstance(row.get(role.lower()), str) for role in roles)
    label = Label(
        **vars(cuts_of(row, place)),
        texts=tuple(row[role.lower()] for role in roles) if has_texts else None,
        is_solution_first="solution_first" in str(row.get("flags", "")),
        fix=_fix_labels(row["fix"], place) if "fix" in row and "fix" not in roles else None,
    )
    if not label.are_stated and label.texts is None and label.fix is None:
        raise InputError(
            f"{place}: no 'boundaries', 'offsets' or 'fix', and no columns {', '.join(roles)}; "
            "add one"
        )
    return label


def _fix_labels(fix: Any, place: str) -> tuple[FixLabel, ...]:
    """From a message's index, the spans that `split` writes, a sheet's text, or nothing."""
    labels = []
    for piece in fix if isinstance(fix, list | tuple) else [fix]:
        if isinstance(piece, Mapping):
            edges = [count(piece[key], key, place) for key in ("start", "end") if key in piece]
            message = count(piece.get("message"), "message", place)
            labels.append(FixLabel(message, Span(*edges) if len(edges) == 2 else None))
        elif text := as_key(piece):
            is_index = not isinstance(piece, str) or text.isdecimal()
            labels.append(FixLabel(count(text, "fix", place)) if is_index else FixLabel(text=text))
    return tuple(labels)


def check_labelled_ids(labels: Mapping[str, Label], ids: Iterable[str]) -> None:
    counts = Counter(ids)
    for id_, label in labels.items():
        if counts[id_] != 1:
            found = f"{counts[id_]} reports have" if counts[id_] else "no report has"
            raise InputError(
                f"{label.place}: {found} this id; correct it or {argument('id_column')}, or save "
                "the model of the labelled reports and split others with that"
            )


def with_checked_ids(
    labels: Mapping[str, Label], documents: Iterable[Document]
) -> Iterator[Document]:
    """The documents as they come. A label's id must be that of just one."""
    found: set[str] = set()
    for document in documents:
        if document.id in found:
            check_labelled_ids({document.id: labels[document.id]}, [document.id] * 2)
        if document.id in labels:
            found.add(document.id)
        yield document
    check_labelled_ids(labels, found)
