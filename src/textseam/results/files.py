"""Results as the files that the commands write."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from textseam._core.checks import check_path, suggesting
from textseam._core.errors import InputError
from textseam.cases.redaction import shared_cases, shared_themes
from textseam.cases.result import Case, CaseMatch, Matches
from textseam.cases.themes.result import Theme
from textseam.cases.themes.views import write_themes
from textseam.cases.views import write_answers, write_cases, write_matches
from textseam.linking.result import Linked, Target, Targets
from textseam.linking.views import write_links
from textseam.results.kinds import Result, of_one_kind
from textseam.segmenting.result import Segment, Segmented, Segments
from textseam.segmenting.views import write_segments
from textseam.splitting.redaction import shared_splits
from textseam.splitting.views import write_splits
from textseam.text.redaction.sharing import KeptColumns, Sharing

_WHOLE_HANDBOOK = ".html", ".ttl"


@suggesting
def write(
    results: Result | Iterable[Result],
    path: str | os.PathLike[str],
    *,
    redact: bool = False,
    keep_column: KeptColumns = None,
) -> None:
    """Write splits, segments, targets, cases, matches or themes, as the path's ending says.

    `redact` masks what is private, and `keep_column` chooses the metadata.
    """
    check_path("path", path)
    listed, path = of_one_kind(results), Path(path)
    kinds = set(map(type, listed))
    sharing = Sharing(redact, keep_column)
    if sharing and (isinstance(results, Targets | Segments) or kinds & {Segment, Target}):
        raise InputError(
            "redact= and keep_column= are for splits, cases and themes; leave them out"
        )
    if isinstance(results, Targets):
        write_links(replace(results.linked, targets=listed), path)
    elif kinds == {Target}:
        if path.suffix.lower() in _WHOLE_HANDBOOK:
            raise InputError(f"{path}: needs the documents too; pass the list that link gave")
        write_links(Linked([], [], listed), path)
    elif isinstance(results, Segments) or Segment in kinds:
        write_segments(_by_document(listed, getattr(results, "documents", [])), path)
    elif isinstance(results, Matches) or any(getattr(one, "query", None) for one in listed):
        texts = {} if redact else getattr(results, "queries", {})
        write_answers(shared_cases(listed, sharing), texts, path)
    elif kinds == {CaseMatch}:
        write_matches(shared_cases(listed, sharing), "Matches", path)
    elif Theme in kinds:
        write_themes(shared_themes(listed, sharing), path)
    elif Case in kinds:
        write_cases(shared_cases(listed, sharing), path)
    else:
        write_splits(shared_splits(listed, sharing), path)


def _by_document(segments: list[Segment], curves: list[Segmented]) -> Iterable[Segmented]:
    known = {document.name: document for document in curves}
    for name, own in groupby(segments, lambda segment: segment.document):
        yield replace(known.get(name, Segmented(name, [])), segments=list(own))
