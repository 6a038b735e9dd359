"""LaTeX: the text that it would print, with formulas as LaTeX."""

from pathlib import Path

from textseam._core.observer import silenced
from textseam.io.documents.assembly import from_pieces
from textseam.io.documents.latex.interpreter import Interpreter
from textseam.io.documents.source import Source
from textseam.text.document import Document


def parse(text: str, source: Source) -> Document:
    interpreter = Interpreter(text, source)
    pieces, references = interpreter.run(), interpreter.references
    if references.awaited & references.labels.keys():  # some point ahead
        interpreter = Interpreter(text, source, references.labels)
        with silenced():
            pieces = interpreter.run()
    interpreter.omissions.report(source.name, interpreter.references.missing)
    return from_pieces(pieces, source.id)


def imported_files(text: str, source: Source) -> set[Path]:
    """Every file that is read as part of this one, by its resolved path."""
    interpreter = Interpreter(text, source)
    interpreter.run()
    return interpreter.imports.files
