"""What a case base gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from textseam.io.output.notebook import Results, card
from textseam.text.digest import text_hash
from textseam.text.document import Message


@dataclass(frozen=True, slots=True, kw_only=True)
class Case:
    """A problem and what solved it. `solution` is empty where the report gave none."""

    id: str
    problem: str
    solution: str
    revised: bool  # if so, `add` leaves its texts alone
    metadata: Mapping[str, Any]
    messages: tuple[Message, ...] = ()  # the thread that it came from, if it came from one
    fix_message: int | None = None  # the index of the message that the solution was taken from

    @property
    def version(self) -> str:
        """Changes with its texts. `revise` takes it, to notice another person's change."""
        return text_hash(f"{self.problem}\0{self.solution}")

    def to_dict(self) -> dict[str, Any]:
        """The row that `textseam cases export` writes as JSON."""
        thread = {"messages": [m.to_dict() for m in self.messages], "fix_message": self.fix_message}
        return {
            "id": self.id,
            "problem": self.problem,
            "solution": self.solution,
            "revised": self.revised,
            "metadata": dict(self.metadata),
            **(thread if self.messages else {}),
        }

    def _repr_html_(self) -> str:
        passages = ("problem", self.problem), ("solution", self.solution)
        return card(self.id, self._notes(), passages)

    def _notes(self) -> list[str]:
        return ["revised"] if self.revised else []


@dataclass(frozen=True, slots=True, kw_only=True)
class CaseMatch(Case):
    """A case that a search found.

    `score` only orders the matches of one search; `close` says whether this one is near the query
    at all. `same_solution` has the ids of the further matches that this one stands for.
    """

    rank: int
    score: float
    close: bool
    matched_words: tuple[str, ...]  # the words it shares with the query, in lower case
    same_solution: tuple[str, ...]
    query: str | None = None  # its id, among several

    @property
    def count(self) -> int:
        """How many matches have this solution."""
        return 1 + len(self.same_solution)

    def to_dict(self) -> dict[str, Any]:
        """The row that `textseam cases search` writes as JSON."""
        return {
            **({} if self.query is None else {"query": self.query}),
            "rank": self.rank,
            "score": self.score,
            **Case.to_dict(self),
            "close": self.close,
            "count": self.count,
            "same_solution": list(self.same_solution),
            "matched_words": list(self.matched_words),
        }

    def _notes(self) -> list[str]:
        shared = f"{self.count} with this solution" if self.same_solution else ""
        return [f"rank {self.rank}", "" if self.close else "not close", shared, *Case._notes(self)]


class Matches(Results[CaseMatch]):
    """With the text of each query by its id, which a page shows."""

    queries: Mapping[str, str] = MappingProxyType({})
