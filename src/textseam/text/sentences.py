"""Cut text into sentences, with exact offsets and no character lost.

sentencex proposes cuts within each line, and is overruled where technical text misleads it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from textseam.text.document import Span, trim
from textseam.text.languages import UNKNOWN
from textseam.text.lines import LIST_MARKER, unwrapped_lines

_WINDOW = 2000  # characters handed to sentencex at a time, which keeps the time linear
_CONTEXT = 24  # characters that are enough to see how a sentence ends

# sentencex never cuts inside brackets or quotes, so one left open swallows all that follows.
_ASIDE_OR_STRAY = re.compile(
    r"""(\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|(?<!\w)"[^"\s][^"]{0,200}"(?!\w)|“[^“”]{0,200}”)
    | [(\[{"“‘«`] | (?<!\w)'""",
    re.VERBOSE,
)
_UNREADABLE = re.compile(r"[\r\n\ud800-\udfff]")

_ALWAYS_SHORT = re.compile(
    r"(?<![\w.])(?:(?i:e\.g|i\.e|cf|vs|viz|approx|incl|resp|esp)|Dr|Mrs?|Ms|Prof)\.$"
)
_SHORT_BEFORE_NUMBER = re.compile(
    r"\b(?:eqn?s?|thm|lem|prop|def|cor|sect?|ch|chap|figs?|tab|alg|ex|refs?|nos?|nr|vol|ver|rev"
    r"|ext|tel|pp?|al)\.$",
    re.I,
)
_NUMBER = re.compile(r"[(\[]?(?:\d|[A-Z]\.?\d|[IVX]+\b[.,)])")
_ONLY_MARKER = re.compile(rf"{LIST_MARKER}|h[1-6]\.|bq\.")  # Jira's too
_GLUED_SENTENCE = re.compile(r"(?<![\w./\\@:=?-])[a-z]{2,}[.?!]+[A-Z][a-z]*,? [a-z]")
_UNSPACED_END = re.compile(r"[。！？।॥؟][」』”’）]*$")


def split_sentences(text: str, language: str = "en", within: Span | None = None) -> list[Span]:
    """The sentences of a text or of one span of it. Only white space lies between them."""
    language = "en" if language == UNKNOWN else language
    sentences = []
    for line in unwrapped_lines(text, *(within or (0, len(text)))):
        cuts = [line.start + cut for cut in _cuts(text[line.start : line.end], language)]
        sentences += [trim(text, *edges) for edges in pairwise([line.start, *cuts, line.end])]
    return sentences


def _cuts(line: str, language: str) -> Iterator[int]:
    start = 0
    for cut in _proposed_cuts(line, language):
        if start < cut < len(line) and _ends_sentence(line, start, cut):
            yield cut
            start = cut


def _proposed_cuts(line: str, language: str) -> Iterator[int]:
    """Where sentencex would start a sentence."""
    masked = _ASIDE_OR_STRAY.sub(lambda match: match[1] or "_", _UNREADABLE.sub(" ", line))
    start = 0
    while start < len(masked):
        window = masked[start : start + _WINDOW]
        found = sentencex.get_sentence_boundaries(language, window)
        cuts = [start + sentence["start_index"] for sentence in found[1:]]
        yield from cuts
        if start + _WINDOW >= len(masked):
            return
        # The window may have ended mid-sentence, so its last sentence is read again.
        start = max([start + _WINDOW // 2, *cuts])


def _ends_sentence(line: str, start: int, cut: int) -> bool:
    before = line[max(start, cut - _CONTEXT) : cut].rstrip()
    if line[cut].isspace() or not line[start:cut].strip():
        return False
    if not line[cut - 1].isspace():
        return bool(_UNSPACED_END.search(before)) or _is_glued(line, cut)
    if cut - start < _CONTEXT and _ONLY_MARKER.fullmatch(before):
        return False
    if _SHORT_BEFORE_NUMBER.search(before) and _NUMBER.match(line, cut):
        return False
    return not _ALWAYS_SHORT.search(before)


def _is_glued(line: str, cut: int) -> bool:
    """Whether a space was forgotten ("it broke.Then we"), as against a name ("java.lang.Foo")."""
    near = _GLUED_SENTENCE.finditer(line, max(0, cut - _CONTEXT), cut + _CONTEXT)
    return any(match.start() < cut < match.end() for match in near)
