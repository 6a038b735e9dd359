"""The fix of a plain report: its solution, trimmed as a thread's message is."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from textseam._core.arrays import Floats, offsets_of
from textseam.splitting import excerpt
from textseam.splitting.asides import name_block_start
from textseam.splitting.outline import Outline, outline, report_sentences
from textseam.splitting.result import Split
from textseam.splitting.threads.acts import TELLS_NO_FIX, Act, act_probabilities, terms_for_acts
from textseam.splitting.threads.outline import Sentence
from textseam.text.document import Document, Span

_READ_AT_EACH_END = 2  # sentences; those between them are taken to tell the fix
_ANSWER = np.eye(len(Act))[Act.ANSWER]


def solution_span(split: Split) -> Span:
    spans = (Span(part.start, part.end) for part in split.parts if part.role == split.roles[-1])
    return next(spans, Span(0, 0))


def fixes_in(
    solutions: Sequence[tuple[Outline, Span]], language: str
) -> list[tuple[list[Span], float]]:
    """Per solution: the spans of its fix, and the chance that its words tell one at all."""
    bodies = [_body(*solution) for solution in solutions]
    fixes: list[tuple[list[Span], float]] = []
    for (report, _), body, acts in zip(solutions, bodies, _acts(bodies, language), strict=True):
        doubts = acts[:, TELLS_NO_FIX].sum(axis=1).tolist()
        if max(doubts, default=0) > excerpt.SURE_AT_EDGE:
            body = excerpt.telling(body, acts, np.zeros(len(body), dtype=bool))
        spans = excerpt.spans_of(body, report.document.text, report.sentences)
        fixes.append((spans, 1 - min(doubts, default=1)))
    return fixes


def fixes_of_texts(solutions: Sequence[str], language: str) -> list[tuple[str, float]]:
    """The same for solutions that stand alone, with each fix as one text."""
    documents = map(Document, solutions)
    outlines = [outline(document, report_sentences(document, language)) for document in documents]
    fixes = fixes_in([(one, Span(0, len(one.document.text))) for one in outlines], language)
    return [
        ("\n\n".join(text[start:end] for start, end in spans), chance)
        for text, (spans, chance) in zip(solutions, fixes, strict=True)
    ]


def _body(report: Outline, solution: Span) -> Sequence[Sentence]:
    text, spans = report.document.text, report.sentences
    inside = (
        index for index in report.indices if solution.start <= spans[index].start < solution.end
    )
    sentences = [Sentence(index, text[slice(*spans[index])], False) for index in inside]
    pairs = pairwise(spans[sentence.number] for sentence in sentences)
    breaks = [0, *(text.count("\n", one.end, later.start) for one, later in pairs)]
    return sentences[: name_block_start([sentence.text for sentence in sentences], breaks)]


def _acts(bodies: Sequence[Sequence[Sentence]], language: str) -> list[Floats]:
    offsets = offsets_of(list(map(len, bodies)))
    read = {
        start + place: sentence.text
        for start, body in zip(offsets.tolist(), bodies, strict=False)
        for place, sentence in enumerate(body)
        if min(place, len(body) - 1 - place) < _READ_AT_EACH_END
    }
    acts = np.tile(_ANSWER, (offsets[-1], 1))
    terms = terms_for_acts(read.values(), language)
    acts[list(read)] = act_probabilities(terms, language)
    return [acts[start:end] for start, end in pairwise(offsets.tolist())]
