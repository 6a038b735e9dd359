"""The threads that teach: a bounded sample, by their hashes and not by their order."""

from collections.abc import Iterable
from typing import NamedTuple

from textseam.text.digest import text_hash
from textseam.text.document import Document

_SAMPLE_THREADS = 1500  # more than this teach next to nothing more
_LONGEST_THREAD = 30_000  # characters; a longer one would drown the others' counts


class Candidate(NamedTuple):
    rank: tuple[int, str, str]  # labelled threads come first, then those with an accepted answer
    document: Document


def candidate(document: Document, is_labelled: bool) -> Candidate:
    has_accepted = any(message.accepted for message in document.messages)
    kind = 0 if is_labelled else 1 if has_accepted else 2
    return Candidate((kind, text_hash(document.text), document.id), document)


def bounded(candidates: Iterable[Candidate]) -> list[Candidate]:
    """All that are labelled, and a sample of the others, without copies."""
    distinct: dict[str, Candidate] = {}
    for one in sorted(candidates, key=lambda one: one.rank):
        kind, key, _ = one.rank
        if kind == 0 or (
            len(distinct) < _SAMPLE_THREADS and len(one.document.text) <= _LONGEST_THREAD
        ):
            distinct.setdefault(key, one)
    return list(distinct.values())
