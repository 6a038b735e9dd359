"""From cases to their themes."""

from collections.abc import Mapping, Sequence
from datetime import date

import numpy as np

from textseam._core.arrays import Floats, Ints
from textseam.cases.result import Case
from textseam.cases.themes.fixes import Solutions
from textseam.cases.themes.grouping import group_problems, problem_points
from textseam.cases.themes.keywords import keywords_of
from textseam.cases.themes.points import Points, members_of
from textseam.cases.themes.result import Fix, Theme
from textseam.cases.themes.timeline import Timeline


def themes_of(
    cases: Sequence[Case], vectors: Floats | None, language: str, days: Mapping[str, date]
) -> list[Theme]:
    """Largest first. `vectors` has a row for each case's problem, and `days` is by id."""
    if not cases:
        return []
    order = sorted(range(len(cases)), key=lambda row: cases[row].id)
    cases = [cases[row] for row in order]
    problems, firsts, problem_of = _distinct([case.problem for case in cases])
    vectors = None if vectors is None else vectors[np.take(order, firsts)]
    points = problem_points(problems, vectors, language)
    labels = group_problems(points, np.bincount(problem_of))
    keywords = keywords_of(problems, labels, language)
    groups = _typical_first(points, labels, problem_of)
    fixes, timeline = _Fixes(cases, language), Timeline(days)

    def theme(rank: int, rows: Ints) -> Theme:
        own_keywords = keywords[labels[problem_of[rows[0]]]]
        return Theme(
            rank=rank,
            cases=tuple(cases[row] for row in rows),
            keywords=own_keywords,
            fixes=fixes.among(rows, own_keywords),
            timeline=timeline.of(cases[row].id for row in rows),
        )

    return [theme(rank, rows) for rank, rows in enumerate(groups, 1)]


class _Fixes:
    def __init__(self, cases: Sequence[Case], language: str) -> None:
        self._cases = cases
        solutions, _, self._solution_of = _distinct([case.solution for case in cases])
        self._solutions = Solutions(solutions, language)

    def among(self, rows: Ints, keywords: Sequence[str]) -> tuple[Fix, ...]:
        rows = rows[[bool(self._cases[row].solution) for row in rows]]
        distinct, solution_of = np.unique(self._solution_of[rows], return_inverse=True)
        if len(distinct) < 2:
            groups: list[Ints] = [np.arange(len(rows))] * len(distinct)
        else:
            points, labels = self._solutions.group(distinct, keywords)
            groups = _typical_first(points, labels, solution_of)
        return tuple(Fix(cases=tuple(self._cases[row] for row in rows[own])) for own in groups)


def _distinct(texts: Sequence[str]) -> tuple[list[str], Ints, Ints]:
    """The distinct texts in sorted order, a row that has each, and which one each row has."""
    distinct, firsts, which = np.unique(
        np.array(texts, dtype=object), return_index=True, return_inverse=True
    )
    return distinct.tolist(), firsts, which


def _typical_first(points: Points, labels: Ints, point_of: Ints) -> list[Ints]:
    """The cases of each label, largest group first, and in it those nearest to its mean."""
    typicality = points.similarity_to_mean(labels, np.bincount(point_of).astype(float))
    order = np.lexsort([point_of, -typicality.round(5)[point_of]])
    groups = [order[own] for own in members_of(labels[point_of[order]])]
    return sorted(groups, key=len, reverse=True)
