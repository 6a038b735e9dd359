"""The documents in a folder."""

import os
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer, silenced
from textseam.io.documents.foreign import Foreign, foreign_kind
from textseam.io.documents.formats import format_by_ending, format_in_folder
from textseam.io.documents.source import Source
from textseam.io.folders import files_in
from textseam.io.sources import ending_of, read_bytes

_NAMES_SHOWN = 5


def document_files(folder: str, format: str | None, encoding: str | None) -> list[str]:
    """The files to read, sorted. A given format also takes in the files of no known kind."""
    files: list[str] = []
    skipped: dict[Foreign | None, list[str]] = {}
    for name in sorted(files_in(folder, skip_unreadable=True), key=lambda name: Path(name).parts):
        kind, foreign = format_in_folder(name), foreign_kind(ending_of(name))
        is_unknown = kind is None and (foreign is None or foreign.is_legible)
        is_wanted = kind == format or is_unknown if format else kind is not None
        (files if is_wanted and Path(name).is_file() else skipped.setdefault(foreign, [])).append(
            name
        )
    latex = [name for name in files if format_by_ending(name) == "latex"]
    unknown = skipped.get(None, [])
    imported = _imported(latex, encoding) if latex[1:] or unknown else set()
    for foreign, names in skipped.items():
        if unread := [name for name in names if Path(os.path.realpath(name)) not in imported]:
            _report(folder, unread, foreign)
    return [name for name in files if name not in latex or Path(name).resolve() not in imported]


def _report(folder: str, names: list[str], foreign: Foreign | None) -> None:
    shown = ", ".join(os.path.relpath(name, folder) for name in names[:_NAMES_SHOWN])
    more = f" and {len(names) - _NAMES_SHOWN} more" if names[_NAMES_SHOWN:] else ""
    why = (
        f". {foreign.message(names[0])}"
        if foreign
        else " (links or other kinds); name one to read it"
    )
    current_observer().warn(f"{folder}: skipped {shown}{more}{why}")


def _imported(names: list[str], encoding: str | None) -> set[Path]:
    """The files that are read as part of one of these LaTeX files. Of a loop, one file remains."""
    imports = {name: _imports(name, encoding) for name in names}
    covered: set[Path] = set()
    for name in sorted(names, key=lambda name: -len(imports[name])):
        if Path(name).resolve() not in covered:
            covered |= imports[name]
    return covered


def _imports(name: str, encoding: str | None) -> set[Path]:
    from textseam.io.documents.latex import imported_files

    source = Source(name, path=Path(name), encoding=encoding)
    try:
        with silenced():
            return imported_files(source.decode(read_bytes(name)), source)
    except InputError:  # reported when the file is read
        return set()
