"""Find the seams in text.

What this module exports is public, as are `textseam.langchain` and `textseam.llamaindex`. Every
other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textseam._core.errors import InputError as InputError
    from textseam.cases.casebase import CaseBase as CaseBase
    from textseam.cases.result import Case as Case
    from textseam.cases.result import CaseMatch as CaseMatch
    from textseam.evaluation.agreement import agree as agree
    from textseam.evaluation.scoring import compare as compare
    from textseam.evaluation.scoring import evaluate as evaluate
    from textseam.frames import to_frame as to_frame
    from textseam.linking.linker import link as link
    from textseam.linking.result import Target as Target
    from textseam.segmenting.result import Segment as Segment
    from textseam.segmenting.segmenter import segment as segment
    from textseam.splitting.result import FixSpan as FixSpan
    from textseam.splitting.result import Part as Part
    from textseam.splitting.result import Split as Split
    from textseam.splitting.splitter import Splitter as Splitter
    from textseam.splitting.splitter import split as split
    from textseam.text.document import Message as Message

__version__ = "0.1.0"

# Imported on first use, so that `textseam --help` loads no numerical library.
_HOMES = {
    "Case": "cases.result",
    "CaseBase": "cases.casebase",
    "CaseMatch": "cases.result",
    "FixSpan": "splitting.result",
    "InputError": "_core.errors",
    "Message": "text.document",
    "Part": "splitting.result",
    "Segment": "segmenting.result",
    "Split": "splitting.result",
    "Splitter": "splitting.splitter",
    "Target": "linking.result",
    "agree": "evaluation.agreement",
    "compare": "evaluation.scoring",
    "evaluate": "evaluation.scoring",
    "link": "linking.linker",
    "segment": "segmenting.segmenter",
    "split": "splitting.splitter",
    "to_frame": "frames",
}
__all__ = [
    "Case",
    "CaseBase",
    "CaseMatch",
    "FixSpan",
    "InputError",
    "Message",
    "Part",
    "Segment",
    "Split",
    "Splitter",
    "Target",
    "agree",
    "compare",
    "evaluate",
    "link",
    "segment",
    "split",
    "to_frame",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'textseam' has no attribute {name!r}")
    return getattr(import_module(f"textseam.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
