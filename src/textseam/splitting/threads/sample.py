"""The threads to train on: a bounded sample, by their hashes and not by their order."""

from collections.abc import Iterable
from typing import NamedTuple

from textseam.text.digest import text_hash
from textseam.text.document import Document

_SAMPLE_THREADS = 1500  # a larger sample adds next to nothing
_LONGEST_THREAD = 30_000  # characters; a longer one would drown the others' counts


class Candidate(NamedTuple):
    is_unlabelled: bool
    key: str
    document: Document


def candidate(document: Document, is_labelled: bool) -> Candidate:
    return Candidate(not is_labelled, text_hash(document.text), document)


def bounded(candidates: Iterable[Candidate]) -> list[Candidate]:
    """All that are labelled, and a sample of the others, without copies."""
    distinct: dict[str, Candidate] = {}
    for one in sorted(candidates, key=lambda one: (one.is_unlabelled, one.key, one.document.id)):
        has_room = len(distinct) < _SAMPLE_THREADS and len(one.document.text) <= _LONGEST_THREAD
        if has_room or not one.is_unlabelled:
            distinct.setdefault(one.key, one)
    return list(distinct.values())
