"""Search a case base, and revise its cases."""

from collections import deque
from collections.abc import Callable
from typing import Any

from textseam._core.values import unix_lines
from textseam.cases.result import Case
from textseam.review.project import NotFoundError
from textseam.review.recutting import OpenCaseBase, restore_erased

Row = dict[str, Any]

_REVISIONS_REMEMBERED = 1000


class Cases:
    def __init__(self, case_base: Callable[[], OpenCaseBase]) -> None:
        """`case_base` is called for each request, and should keep the instance for its index."""
        self._base = case_base
        # Cases before and after a revision. An undo needs what that has erased from the file.
        self._revisions: deque[tuple[Case, Case]] = deque(maxlen=_REVISIONS_REMEMBERED)

    def search(self, query: str, top: int = 5, where: list[str] | None = None) -> list[Row]:
        return list(map(row_of, self._base().search(query, top=top, where=where)))

    def case(self, id: str) -> Row:
        """One case, with the `version` that a revision may name."""
        return row_of(self._case(id))

    def revise(
        self,
        id: str,
        problem: str | None = None,
        solution: str | None = None,
        revised: bool = True,
        version: str | None = None,
    ) -> Row:
        """Texts that the case has already change nothing. An undo passes the former `revised`."""
        case = self._case(id)
        given = [(problem, case.problem), (solution, case.solution)]
        problem, solution = (None if _is_same(new, old) else new for new, old in given)
        if problem is None and solution is None and any(new is not None for new, _ in given):
            return row_of(case)
        new = self._base().revise(
            case.id, problem=problem, solution=solution, revised=revised, version=version
        )
        return row_of(self._mended(case, new))

    def _mended(self, old: Case, new: Case) -> Case:
        """If the change undoes a revision, the thread and the metadata are whole again too."""
        for before, after in reversed(list(self._revisions)):
            if after == old and before.version == new.version and before != new:
                with self._base().store(to_write=True) as store:
                    return restore_erased(store, new, before)
        self._revisions.append((old, new))
        return new

    def _case(self, id: str) -> Case:
        if (case := self._base().get(id)) is None:
            raise NotFoundError(f"no case has the id {id!r:.80}; search for it by its words")
        return case


def row_of(case: Case) -> Row:
    return case.to_dict() | {"version": case.version}


def _is_same(new: str | None, old: str) -> bool:
    return new is not None and unix_lines(new).strip() == unix_lines(old).strip()
