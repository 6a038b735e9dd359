"""A recurring problem, and what fixed it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from textseam._core.values import counted
from textseam.cases.result import Case
from textseam.io.output.notebook import card

SHOWN_FIXES = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class _Group:
    cases: tuple[Case, ...] = field(repr=False)  # the most typical first

    @property
    def count(self) -> int:
        return len(self.cases)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(case.id for case in self.cases)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Fix(_Group):
    """The cases of a theme that were fixed in one way."""

    @property
    def solution(self) -> str:
        """The most typical wording."""
        return self.cases[0].solution

    def to_dict(self) -> dict[str, Any]:
        return {"solution": self.solution, "count": self.count, "ids": list(self.ids)}

    def __repr__(self) -> str:
        return f"Fix(count={self.count}, solution={self.solution!r})"


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Theme(_Group):
    """Cases with much the same problem. One that is like no other is a theme by itself."""

    rank: int
    keywords: tuple[str, ...]
    fixes: tuple[Fix, ...]  # the commonest first
    timeline: Mapping[str, int]  # its cases in each period; empty without a date column

    @property
    def problem(self) -> str:
        """That of its most typical case."""
        return self.cases[0].problem

    @property
    def unsolved(self) -> int:
        """How many of its cases have no solution."""
        return self.count - sum(fix.count for fix in self.fixes)

    def to_dict(self) -> dict[str, Any]:
        """The row that `textseam cases themes` writes as JSON."""
        return {
            "rank": self.rank,
            "count": self.count,
            "keywords": list(self.keywords),
            "problem": self.problem,
            "fixes": [fix.to_dict() for fix in self.fixes],
            "unsolved": self.unsolved,
            **({"timeline": dict(self.timeline)} if self.timeline else {}),
            "ids": list(self.ids),
        }

    def __repr__(self) -> str:
        return f"Theme(rank={self.rank}, count={self.count}, keywords={self.keywords})"

    def _repr_html_(self) -> str:
        fixes = [(f"fixed {fix.count:,}", fix.solution) for fix in self.fixes[:SHOWN_FIXES]]
        return card(title_of(self), notes_of(self), [("problem", self.problem), *fixes])


def title_of(theme: Theme) -> str:
    return f"{theme.rank}. {', '.join(theme.keywords) or theme.cases[0].id}"


def notes_of(theme: Theme) -> list[str]:
    fixes = [f"{len(theme.fixes):,} fixes"] if len(theme.fixes) > 1 else []
    unsolved = [f"{theme.unsolved:,} unsolved"] if theme.unsolved else []
    return [counted(theme.count, "case"), *fixes, *unsolved]
