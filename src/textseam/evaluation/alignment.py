"""Find each document in every source, and make sure that their cuts count the same things."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from textseam._core.errors import InputError
from textseam.evaluation.segmentations import Segmentation
from textseam.io.tables.table import listing

_BY_CHARACTERS = "compare offsets with --characters"


def by_id(documents: Sequence[Segmentation]) -> dict[str, Segmentation]:
    """A document without an id gets its number, from 1."""
    named: dict[str, Segmentation] = {}
    for number, document in enumerate(documents, 1):
        id = document.id or str(number)
        if id in named:
            raise InputError(
                f"{document.place}: the id {id!r} is also at {named[id].place}; "
                "give each document an id of its own"
            )
        named[id] = document
    return named


def counterparts(
    gold: dict[str, Segmentation], documents: Sequence[Segmentation], name: str, subset: bool
) -> list[Segmentation]:
    """The found documents, in the order of the gold."""
    found = by_id(documents)
    is_unnamed = _have_no_ids(gold.values()) or _have_no_ids(documents)
    if is_unnamed and len(found) == len(gold) and found.keys() != gold.keys():
        return list(documents)
    # `segment` writes no row for an empty document.
    if missing := [id for id in gold if id not in found and gold[id].units != 0]:
        raise InputError(
            f"{name}: lacks the gold's {_documents(missing)}, and has {listing(list(found), 3)}; "
            "use the same documents and ids in both"
        )
    if not subset and (extra := [id for id in found if id not in gold]):
        raise InputError(
            f"{name}: the gold lacks its {_documents(extra)}; "
            "add --subset to score only the gold's documents"
        )
    return [found.get(id, document) for id, document in gold.items()]


def _have_no_ids(documents: Collection[Segmentation]) -> bool:
    return all(document.id is None for document in documents)


def _documents(ids: Sequence[str]) -> str:
    return f"document{'s' * (len(ids) > 1)} {listing(ids, 3)}"


def aligned(
    id: str, versions: Sequence[Segmentation], characters: bool
) -> tuple[int, list[tuple[int, ...]]]:
    """A document's number of units, and the boundaries of each version of it."""
    noun = "characters" if characters else "units"
    if characters:
        versions = [_in_characters(version) for version in versions]
    for first, second in combinations(versions, 2):
        _check_same_text(id, first, second)
        _check_same_units(id, first, second, noun)
    boundaries = [_boundaries(version) for version in versions]
    units = next((version.units for version in versions if version.units is not None), None)
    if units is None:
        raise InputError(
            f"{versions[0].place}: no file tells how many {noun} document {id!r} has; "
            f"add {'text' if characters else 'unit_count'!r} or 'sentences' to the row"
        )
    for version, cuts in zip(versions, boundaries, strict=True):
        if cuts and cuts[-1] >= units:
            raise InputError(
                f"{version.place}: document {id!r} has {units} {noun}, so no segment starts at "
                f"{cuts[-1]}; count from 0, and leave out the end of the last segment"
            )
    return units, boundaries


def _in_characters(version: Segmentation) -> Segmentation:
    if version.offsets is None:
        raise InputError(f"{version.place}: no 'offsets'; add them, or leave out --characters")
    return replace(version, boundaries=version.offsets, units=version.characters, unit_starts={})


def _boundaries(version: Segmentation) -> tuple[int, ...]:
    if version.boundaries is None:
        raise InputError(f"{version.place}: has 'offsets' but no 'boundaries'; {_BY_CHARACTERS}")
    return version.boundaries


def _check_same_text(id: str, first: Segmentation, second: Segmentation) -> None:
    if first.text_hash and second.text_hash and first.text_hash != second.text_hash:
        raise InputError(
            f"{second.place}: document {id!r} has another text than at {first.place} "
            "('text_hash' differs); segment the same text in both"
        )


def _check_same_units(id: str, first: Segmentation, second: Segmentation, noun: str) -> None:
    if None not in (first.units, second.units) and first.units != second.units:
        fault = f"has {second.units} {noun}, but {first.units} at {first.place}"
    elif _indices_have_shifted(first, second):
        fault = f"has units that start at other offsets than at {first.place}"
    else:
        return
    if noun == "characters":
        remedy = "segment the same text in both"
    elif _may_share_text(first, second):
        remedy = f"its sentences were cut differently, so indices don't match: {_BY_CHARACTERS}"
    else:
        remedy = "give split or segment the same units, as rows with 'sentences'"
    raise InputError(f"{second.place}: document {id!r} {fault}; {remedy}")


def _indices_have_shifted(first: Segmentation, second: Segmentation) -> bool:
    """Whether an index has two offsets, or the order of indices is not that of their offsets."""
    starts = sorted({*first.unit_starts.items(), *second.unit_starts.items()})
    return any(a[0] == b[0] or a[1] >= b[1] for a, b in pairwise(starts))


def _may_share_text(first: Segmentation, second: Segmentation) -> bool:
    lengths = {first.characters, second.characters} - {None}
    return first.offsets is not None and second.offsets is not None and len(lengths) < 2
