"""Follow imports, inside the document's folder and without loops."""

import os
from dataclasses import replace
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.documents.latex.tokens import Stream, Token, tokenize
from textseam.io.documents.scripts import Unreadable
from textseam.io.documents.source import Source
from textseam.io.sources import read_bytes

_MAX_DEPTH = 30


class _LoopError(InputError):
    """Nothing is lost by it, as the file is being read already."""


class Imports:
    def __init__(self, stream: Stream, source: Source) -> None:
        self._stream, self._source = stream, source
        self._root = source.path.resolve() if source.path else None
        self._reported: set[tuple[str, str]] = set()
        self._texts: dict[Path, str] = {}

    @property
    def files(self) -> set[Path]:
        return set(self._texts)

    def follow(self, call: Token, name: str, as_code: bool = False) -> None:
        try:
            shown, path = self._find(call, name)
            is_new = path not in self._texts
            if is_new:
                self._texts[path] = replace(self._source, name=shown).decode(read_bytes(shown))
        except InputError as error:
            self._report(call, name, f"{name} is left out: {error}")
            if not isinstance(error, _LoopError):
                self._mark(call, name)
            return
        text, within = self._texts[path], (*call.within, str(path))
        tokens = [Token("verbatim", text, shown)] if as_code else [*tokenize(text, shown, within)]
        (self._stream.load if is_new else self._stream.push)(tokens)

    def has_package(self, call: Token, name: str) -> bool:
        """Whether it lies with the document, and is yet to be read. Most are installed with TeX."""
        try:
            return self._find(call, name)[1] not in self._texts
        except InputError:
            return False

    def report_unknown(self, call: Token, name: str) -> None:
        self._mark(call, name)
        self._report(
            call,
            call.text,
            f"{call.text}{{{name}}} looks like an import, and is not followed; "
            "use \\input, or name the whole folder",
        )

    def _mark(self, call: Token, name: str) -> None:
        self._stream.push([call.literal(Unreadable().mark(f"import of {name}"))])

    def _report(self, call: Token, subject: str, message: str) -> None:
        if (call.file, subject) not in self._reported:
            self._reported.add((call.file, subject))
            current_observer().warn(f"{call.file}, line {call.line}: {message}")

    def _find(self, call: Token, name: str) -> tuple[str, Path]:
        """The path to show and the real one. TeX looks beside the main file first."""
        if self._root is None or self._source.path is None:
            raise InputError("only a file can import; name the main file")
        folders = (self._source.path.parent, Path(call.file).parent)
        problem = "no such file; check its name"
        for candidate in (folder / file for folder in folders for file in (f"{name}.tex", name)):
            if not candidate.name.isprintable() or "\0" in name:
                continue
            path = Path(os.path.realpath(candidate))
            if not path.is_relative_to(folders[0].resolve()):
                problem = "it is outside the document's folder; move it there"
            elif path == self._root or str(path) in call.within:
                raise _LoopError("it imports itself; remove the loop")
            elif len(call.within) > _MAX_DEPTH:
                raise InputError(f"imports nest over {_MAX_DEPTH} deep; flatten them")
            elif os.path.isfile(path):  # noqa: PTH113 (Path's raises on a name that is too long)
                return str(candidate), path
        raise InputError(problem)
