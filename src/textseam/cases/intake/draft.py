"""A case on its way into a case base, and what identifies it."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from textseam._core.errors import InputError
from textseam.io.tables.cells import as_key
from textseam.io.threads.thread import Thread
from textseam.text.document import Document, Message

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
    may_own_id: bool = False  # nothing tells whether `id` is made up
    fingerprint: str = ""
    whole: str = ""  # the report that was split already, of which the case may be only a part
    messages: Sequence[Message] = ()
    fix_message: int | None = None
    is_untrimmed: bool = False  # the solution still has its greetings and signatures

    @property
    def text(self) -> str:
        return self.report.text if self.report else self.whole or f"{self.problem} {self.solution}"


def from_report(report: Document, may_keep_id: bool = False) -> Draft:
    """A row's number is no name for a case. A file's name is one, where it is free."""
    id = report.id if may_keep_id or not report.made_up_id else ""
    has_own_id = bool(id) and not report.made_up_id
    return Draft(id, metadata=report.metadata, report=report, has_own_id=has_own_id)


def without_private_notes(draft: Draft) -> Draft:
    """For a thread that came split already. If its case quotes a note, it is split anew."""
    notes = [message for message in draft.messages if not message.public and message.text]
    if not notes:
        return draft
    thread = Thread(messages=draft.messages, metadata=draft.metadata).document(public_only=True)
    squeezed = [" ".join(note.text.split()) for note in notes]
    texts = [" ".join(text.split()) for text in (draft.problem, *draft.solution.split("\n\n"))]
    is_source = draft.fix_message is not None and not all(
        m.public for m in draft.messages[draft.fix_message :][:1]
    )
    if is_source or any(
        text and (text in note or note in text) for text in texts for note in squeezed
    ):
        return Draft(draft.id, metadata=thread.metadata, report=thread, has_own_id=draft.has_own_id)
    return replace(draft, messages=thread.messages, metadata=thread.metadata, whole=thread.text)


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
