"""The case base that a project points to."""

import os
from pathlib import Path
from typing import Any

from textseam.cases.casebase import CaseBase
from textseam.review.project import NotFoundError, Project

Row = dict[str, Any]


class Cases:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._bases: dict[str, CaseBase] = {}  # kept for the index that each holds in memory

    def search(self, query: str, top: int = 5, where: list[str] | None = None) -> list[Row]:
        return [match.to_dict() for match in self._base().search(query, top=top, where=where)]

    def case(self, id: str) -> Row:
        if (case := self._base().get(id)) is None:
            raise NotFoundError(f"no case has the id {id!r:.80}; search with /api/cases")
        return case.to_dict()

    def revise(self, id: str, problem: str | None = None, solution: str | None = None) -> Row:
        self.case(id)  # an unknown id is a 404
        return self._base().revise(id, problem=problem, solution=solution).to_dict()

    def _base(self) -> CaseBase:
        with self._project.reading() as tables:
            if (stored := tables.setting("cases")) is None:
                raise NotFoundError("the project has no case base; start it with --cases FILE")
        path = os.path.normpath(Path(self._project.name).resolve().parent / stored)
        return self._bases.setdefault(path, CaseBase(path))
