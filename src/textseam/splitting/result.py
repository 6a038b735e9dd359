"""What splitting gives back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from textseam._core.errors import InputError
from textseam.io.output.notebook import card
from textseam.text.document import Message

PROBLEM = "problem"
SOLUTION = "solution"
FIX = "fix"
ROLES = PROBLEM, SOLUTION
_MOST_PARTS = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """One part of a report: `text` is the report's `text[start:end]`."""

    role: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class FixSpan:
    """Sentences that tell the fix: `text` is the report's `text[start:end]`."""

    message: int  # its index in the thread; 0 in a plain report
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Split:
    """A report and its parts.

    `boundaries` holds the index of the first sentence of each later part, and `confidence` the
    chance that they are exactly right. A report that can't be split has no boundaries and no
    confidence, and `flags` says why; all its text, if any, is the problem.

    `fix` has the sentences that solved it, if any, and `solved` the chance that it tells a fix. In
    a thread, `confidence` is the chance that `fix` is in the right message, or rightly empty.
    """

    id: str
    text: str
    boundaries: tuple[int, ...]
    unit_count: int  # its number of sentences
    confidence: float | None
    flags: tuple[str, ...]
    parts: tuple[Part, ...]
    metadata: Mapping[str, Any]
    roles: tuple[str, ...] = ROLES  # all that were looked for, in order
    fix: tuple[FixSpan, ...] = ()
    solved: float = 0.0
    messages: tuple[Message, ...] = ()  # of a thread, oldest first
    unit_starts: tuple[int, ...] = ()  # the offset of each sentence
    made_up_id: bool = False  # the input had none, so `id` is a row's number or a file's name

    @property
    def problem(self) -> str:
        """The text of the first role. In an open thread that is the opening message alone."""
        if self.messages and len(self.parts) == 1:
            return self.messages[0].text
        return self.text_of(self.roles[0])

    @property
    def fix_text(self) -> str:
        """The spans of the fix as one text; empty if there is none."""
        return "\n\n".join(span.text for span in self.fix)

    @property
    def solution(self) -> str:
        """The text of the last role; empty if the report has none."""
        return self.text_of(self.roles[-1])

    def text_of(self, role: str) -> str:
        """The text of one part; empty if the report lacks it."""
        return next((part.text for part in self.parts if part.role == role), "")

    def to_dict(self) -> dict[str, Any]:
        """The row that `textseam split` writes as JSON."""
        return {
            "id": self.id,
            "boundaries": list(self.boundaries),
            "unit_count": self.unit_count,
            "confidence": self.confidence,
            "flags": list(self.flags),
            "parts": [
                {"role": part.role, "start": part.start, "end": part.end, "text": part.text}
                for part in self.parts
            ],
            "fix": [
                {"message": span.message, "start": span.start, "end": span.end, "text": span.text}
                for span in self.fix
            ],
            "solved": self.solved,
            **({"messages": [m.to_dict() for m in self.messages]} if self.messages else {}),
            "unit_starts": list(self.unit_starts),
            "made_up_id": self.made_up_id,
            "metadata": dict(self.metadata),
        }

    def _repr_html_(self) -> str:
        confidence = "" if self.confidence is None else f"confidence {self.confidence:.0%}"
        return card(self.id, [confidence, *self.flags], passages_of(self))


def passages_of(split: Split) -> list[tuple[str, str]]:
    """What a reader sees first, by label: a report's parts, or a thread's problem and fix."""
    if not split.messages or len(split.roles) > 2:
        return [(part.role, part.text) for part in split.parts]
    passages = (split.roles[0], split.problem), (FIX, split.fix_text)
    return [(label, text) for label, text in passages if text]


def fix_message_of(split: Split) -> int | None:
    """The index of the message that a thread's fix is in."""
    return split.fix[0].message if split.messages and split.fix else None


def roles_of(parts: str | Sequence[str]) -> tuple[str, ...]:
    """From a list of names, or from one string with commas."""
    given = parts.split(",") if isinstance(parts, str) else parts
    names = list(given) if isinstance(given, Iterable) else []
    roles = tuple(name.strip() for name in names if isinstance(name, str))
    if not (2 <= len(set(roles)) == len(names) <= _MOST_PARTS and all(roles)):
        raise InputError(
            f"the parts must be 2 to {_MOST_PARTS} different names, as in symptoms,cause,resolution"
        )
    return roles
