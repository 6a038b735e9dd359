"""LaTeX: the text that it would print, with formulas as they are written."""

from pathlib import Path

from textseam.io.documents.assembly import from_pieces
from textseam.io.documents.latex.interpreter import Interpreter
from textseam.io.documents.source import Source
from textseam.text.document import Document


def parse(text: str, source: Source) -> Document:
    return from_pieces(Interpreter(text, source).run(), source.id)


def imported_files(text: str, source: Source) -> set[Path]:
    """Every file that is read as part of this one, by its resolved path."""
    interpreter = Interpreter(text, source)
    interpreter.run()
    return interpreter.imports.files
