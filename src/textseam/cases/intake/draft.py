"""A case on its way into a case base, and what identifies it."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from textseam._core.errors import InputError
from textseam.io.tables.cells import as_key
from textseam.io.tables.formats import TEXT_ENDINGS
from textseam.text.document import Document

NO_ID = "\0"  # begins the row numbers that stand in for ids
_WORD = re.compile(r"[^\W\u3040-\u9fff]+|\w")  # Chinese and Japanese may be cut anywhere


@dataclass(frozen=True, slots=True)
class Draft:
    """A case on its way in. If it has a `report`, the cut is ours to make."""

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


def check_ids(drafts: Iterable[Draft], place: str, remedy: str) -> None:
    """One input gives an id one text. A case can't hold two, so the other would be lost."""
    texts: dict[str, str] = {}
    for draft in drafts:
        text = "".join(draft.text.split())
        if draft.has_own_id and text and texts.setdefault(draft.id, text) != text:
            raise InputError(f"{place}: the id {draft.id!r} has different texts; {remedy}")


def wording(text: str) -> str:
    """A hash of the words that no cut changes, even one that puts the end first."""
    return hashlib.sha256(" ".join(sorted(_WORD.findall(text))).encode()).hexdigest()[:16]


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
