"""What a project hands to the other commands."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from textseam.io.output.json_rows import write_jsonl
from textseam.review.decisions import Decisions
from textseam.review.documents import Documents
from textseam.review.project import NotFoundError, Project
from textseam.review.reports import Reports

EXPORTS: dict[str, Callable[[Project], list[dict[str, Any]]]] = {
    "labels": lambda project: Reports(project).label_rows(),
    "splits": lambda project: Reports(project).split_rows(),
    "codings": lambda project: [Documents(project).all_codings()],
    "gold": lambda project: Documents(project).gold_rows(),
    "decisions": lambda project: Decisions(project).rows(),
}


def export(project: Project, name: str) -> bytes:
    """As JSONL. The codings are a single line, and so plain JSON too."""
    if name not in EXPORTS:
        raise NotFoundError(f"no export is called {name!r:.40}; use one of {', '.join(EXPORTS)}")
    stream = BytesIO()
    write_jsonl(EXPORTS[name](project), stream)
    return stream.getvalue()
