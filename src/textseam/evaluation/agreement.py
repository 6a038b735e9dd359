"""How far coders agree, who lumps and who splits, and their consensus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Any

from textseam._core.checks import check_switches, check_whole, suggesting
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.evaluation.alignment import aligned, by_id
from textseam.evaluation.coefficients import Comparison, coefficients
from textseam.evaluation.scoring import named_sources
from textseam.evaluation.segmentations import Segmentation, Source, read_coders
from textseam.io.tables.table import listing

_SPLITTER_RATIO = 1.25  # of a coder's segments to the others'; its inverse marks a lumper


@dataclass(frozen=True)
class _Coded:
    """A document with two or more codings."""

    id: str
    units: int
    boundaries: Mapping[str, tuple[int, ...]]  # by coder
    versions: Sequence[Segmentation]


@suggesting
def agree(
    codings: Source | Mapping[str, Source] | Iterable[Source],
    *,
    votes: int | None = None,
    characters: bool = False,
) -> dict[str, Any]:
    """Agreement figures by name, with rows for the `coders`, their `pairs` and the `consensus`.

    `codings` is a list of what `evaluate` takes, one for each coder, or a dict of them by name,
    or segeval's JSON. The consensus, which is a gold for `evaluate`, keeps the boundaries that at
    least `votes` coders chose: by default, more than half of the document's coders.
    `characters` compares offsets instead of unit indices.
    """
    check_switches(characters=characters)
    if votes is not None:
        check_whole("votes", votes, 1)
    coders = _read(codings)
    documents = _shared_documents(coders, characters)
    pairs = _comparisons(documents)
    if not pairs:
        raise InputError(
            f"{listing(list(coders), 3)}: no document of two or more units has two coders; "
            "give a file for each coder, with the same ids in each"
        )
    pair_rows = [_pair_row(names, comparisons) for names, comparisons in pairs.items()]
    return {
        "documents": len(documents),
        "cohen_kappa": _mean(row["cohen_kappa"] for row in pair_rows),
        "pooled_kappa": _mean(row["pooled_kappa"] for row in pair_rows),
        **coefficients(list(pairs.values())),
        "coders": [row for coder in coders if (row := _coder_row(coder, documents))],
        "pairs": pair_rows,
        "consensus": [_consensus(document, votes, characters) for document in documents],
    }


def _read(codings: Any) -> dict[str, dict[str, Segmentation]]:
    """Each coder's documents. Files that name the same coder add up."""
    if isinstance(codings, Mapping) and isinstance(codings.get("items"), Mapping):
        codings = [codings]
    coders: dict[str, list[Segmentation]] = defaultdict(list)
    for name, source in named_sources(codings, "coder").items():
        for coder, documents in read_coders(source, name).items():
            coders[coder] += documents
    return {coder: by_id(documents) for coder, documents in coders.items()}


def _shared_documents(
    coders: Mapping[str, Mapping[str, Segmentation]], characters: bool
) -> list[_Coded]:
    codings: dict[str, dict[str, Segmentation]] = defaultdict(dict)
    for coder, documents in coders.items():
        for id, document in documents.items():
            codings[id][coder] = document
    shared = [
        _coded(id, versions, characters) for id, versions in codings.items() if len(versions) > 1
    ]
    if shared and (lone := [id for id, versions in codings.items() if len(versions) == 1]):
        current_observer().warn(f"left out, as only one coder has them: {listing(lone, 3)}")
    return shared


def _coded(id: str, versions: Mapping[str, Segmentation], characters: bool) -> _Coded:
    units, boundaries = aligned(id, list(versions.values()), characters)
    return _Coded(id, units, dict(zip(versions, boundaries, strict=True)), list(versions.values()))


def _comparisons(documents: Iterable[_Coded]) -> dict[tuple[str, str], list[Comparison]]:
    pairs = defaultdict(list)
    for document in documents:
        if document.units > 1:
            for (first, cuts), (second, others) in combinations(document.boundaries.items(), 2):
                pairs[first, second].append(Comparison.of(document.units, cuts, others))
    return pairs


def _pair_row(names: tuple[str, str], comparisons: Sequence[Comparison]) -> dict[str, Any]:
    figures = coefficients([comparisons])
    return {
        "first": names[0],
        "second": names[1],
        "documents": len(comparisons),
        "cohen_kappa": figures["gap_kappa"],
        "pooled_kappa": figures["gap_pi"],
        "gap_agreement": figures["gap_agreement"],
        "boundary_similarity": figures["boundary_similarity"],
    }


def _mean(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None


def _coder_row(coder: str, documents: Iterable[_Coded]) -> dict[str, Any] | None:
    coded = [document for document in documents if coder in document.boundaries]
    if not coded:
        return None
    segments = sum(len(document.boundaries[coder]) + 1 for document in coded)
    ratio = segments / sum(
        fmean(len(cuts) + 1 for other, cuts in document.boundaries.items() if other != coder)
        for document in coded
    )
    return {
        "name": coder,
        "documents": len(coded),
        "segments": segments,
        "mean_length": sum(document.units for document in coded) / segments,
        "segment_ratio": ratio,
        "style": _style(ratio),
    }


def _style(ratio: float) -> str:
    if ratio > _SPLITTER_RATIO:
        return "splitter"
    return "lumper" if ratio < 1 / _SPLITTER_RATIO else "typical"


def _consensus(document: _Coded, votes: int | None, characters: bool) -> dict[str, Any]:
    coders = len(document.boundaries)
    if votes and votes > coders:
        raise InputError(f"document {document.id!r} has {coders} coders; ask for fewer votes")
    tally = Counter(cut for cuts in document.boundaries.values() for cut in cuts)
    kept = sorted(cut for cut, count in tally.items() if count >= (votes or coders // 2 + 1))
    row = {
        "id": document.id,
        "boundaries": None if characters else kept,
        "unit_count": None if characters else document.units,
        "offsets": kept if characters else _offsets(kept, document.versions),
        "text_hash": next(filter(None, (version.text_hash for version in document.versions)), None),
        "votes": [tally[cut] for cut in kept],
    }
    return {field: value for field, value in row.items() if value is not None}


def _offsets(boundaries: Sequence[int], versions: Sequence[Segmentation]) -> list[int] | None:
    """Offsets, if the codings have them, keep a gold usable when sentences are cut anew."""
    starts = {unit: start for version in versions for unit, start in version.unit_starts.items()}
    has_offsets = any(version.offsets is not None for version in versions)
    if has_offsets and all(boundary in starts for boundary in boundaries):
        return [starts[boundary] for boundary in boundaries]
    return None
