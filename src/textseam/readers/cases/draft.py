"""A case on its way into a case base, and what identifies it."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from textseam.readers.reports.cells import as_key
from textseam.readers.reports.formats import TEXT_ENDINGS
from textseam.text.document import Document

NO_ID = "\0"  # begins the row numbers that stand in for ids


@dataclass(frozen=True, slots=True)
class Draft:
    """A case on its way in. If it has a `report`, that has yet to be split."""

    id: str
    problem: str = ""
    solution: str = ""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    report: Document | None = None
    revised: bool = False
    has_own_id: bool = True  # if not, `id` is at most a wish, such as the name of a file
    fingerprint: str = ""

    @property
    def text(self) -> str:
        return self.report.text if self.report else f"{self.problem} {self.solution}"


def from_report(report: Document) -> Draft:
    id = "" if report.id.startswith(NO_ID) else report.id
    return Draft(id, metadata=report.metadata, report=report, has_own_id=bool(id))


def distrust_made_up_ids(drafts: list[Draft]) -> list[Draft]:
    """Without ids, `split` uses row numbers or file names, which other reports may have too."""
    counts: Counter[str] = Counter()
    for draft in drafts:
        file, _, number = draft.id.rpartition(":")
        counts[file] += 1
        is_file_name = PurePath(draft.id).suffix.lower() in TEXT_ENDINGS
        if draft.id and number != str(counts[file]) and not is_file_name:
            return drafts
    return [replace(draft, has_own_id=False) for draft in drafts]


def fingerprinted(drafts: Iterable[Draft]) -> list[Draft]:
    """Name each draft by its words and metadata, whichever format those came in."""
    seen: Counter[str] = Counter()
    named = []
    for draft in drafts:
        fields = {key: text for key, value in draft.metadata.items() if (text := as_key(value))}
        content = json.dumps(["".join(draft.text.split()), fields], sort_keys=True)
        digest = hashlib.sha256(content.encode()).hexdigest()[:16]
        seen[digest] += 1
        suffix = f"-{seen[digest]}" if seen[digest] > 1 else ""
        named.append(replace(draft, fingerprint=f"c{digest}{suffix}"))
    return named
