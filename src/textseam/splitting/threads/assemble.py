"""Turn what was decided about threads into their splits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from textseam._core.arrays import Bools, Floats
from textseam.splitting import assemble, excerpt
from textseam.splitting.labelling import Given
from textseam.splitting.labels import Label
from textseam.splitting.result import Split
from textseam.splitting.threads.acts import TELLS_FIX
from textseam.splitting.threads.corpus import NO_FIX, OPENING, Threads
from textseam.splitting.threads.labels import Verdict, verdict_of
from textseam.splitting.threads.marks import solution_side
from textseam.splitting.threads.model import FixModel
from textseam.splitting.threads.outline import ThreadOutline, outline_thread
from textseam.splitting.threads.templates import sentence_keys
from textseam.text.document import Document, Span

_TELLING = 0.65  # of its words must tell a fix, for a second message to be shown
_LEAST_SHOWN = 0.25  # a fix that is less likely than this is a guess
_LEAST_RUNNER_UP = 0.2
_RUNNER_UP_SHARE = 0.4  # of the best message's chance


def prepare(
    documents: Sequence[Document],
    labels: Mapping[str, Label],
    language: str,
    roles: tuple[str, ...],
) -> tuple[Threads, list[Verdict | None]]:
    outlines = [outline_thread(document, language) for document in documents]
    verdicts = [
        verdict_of(labels[one.document.id], one, roles) if one.document.id in labels else None
        for one in outlines
    ]
    return Threads.of(outlines, language), verdicts


def split_threads(
    threads: Threads, verdicts: Sequence[Verdict | None], model: FixModel, roles: tuple[str, ...]
) -> Iterator[Split]:
    chances = model.posterior(threads, verdicts)
    is_template = np.isin(sentence_keys(threads), model.templates)
    is_telling = threads.words[:, TELLS_FIX].sum(axis=1) > _TELLING * threads.words.sum(axis=1)
    for number, (outline, verdict) in enumerate(zip(threads.outlines, verdicts, strict=True)):
        own = chances[rows := slice(*threads.rows.offsets[number : number + 2])]
        solved = float(verdict.has_fix if verdict else 1 - own[NO_FIX])
        chosen = _chosen_messages(own, is_telling[rows], verdict)
        fix = [span for m in chosen for span in _fix(threads, number, m, verdict, is_template)]
        confidence = float(own[OPENING + chosen[0]] if fix else own[NO_FIX])
        split = _split(outline, roles, verdict, bool(fix) and any(chosen), confidence)
        yield assemble.with_fix(split, fix, solved, is_certain=verdict is not None)


def _chosen_messages(chances: Floats, is_telling: Bools, verdict: Verdict | None) -> list[int]:
    """The likeliest, and a reply that is nearly as likely: a fix often comes in two messages.

    They are chosen only if they are likelier than no fix at all.
    """
    if verdict and (verdict.message is not None or not verdict.has_fix):
        return [] if verdict.message is None else [verdict.message]
    best, *others = np.argsort(-chances[OPENING:], kind="stable")[:2].tolist()
    least = max(_LEAST_RUNNER_UP, _RUNNER_UP_SHARE * chances[OPENING + best])
    is_close = (chances >= least) & is_telling
    chosen = [best, *(other for other in others if other and is_close[OPENING + other])]
    is_likely = chances[OPENING:][chosen].sum() > max(_LEAST_SHOWN, chances[NO_FIX])
    return chosen if verdict or is_likely else []


def _fix(
    threads: Threads, thread: int, message: int, verdict: Verdict | None, is_template: Bools
) -> list[Span]:
    if verdict and verdict.spans:
        return list(verdict.spans)
    outline = threads.outlines[thread]
    document, spans = outline.document, outline.sentences
    side = solution_side(verdict, document)
    row = threads.rows.offsets[thread] + OPENING + message
    is_cut = verdict is not None and verdict.given is not None
    first = threads.offsets[row] + (0 if message or is_cut else threads.told_fixes[thread][1])
    own = range(first, threads.offsets[row + 1])
    places = [place for place in own if spans[threads.sentences[place].number].start in side]
    if not places:  # a person chose what we take for a quotation or a signature
        whole = document.messages[message]
        return [Span(side.start, side.stop) if is_cut else Span(whole.start, whole.end)]
    sentences = [threads.sentences[place] for place in places]
    kept = excerpt.telling(sentences, threads.acts[places], is_template[places])
    return excerpt.spans_of(kept, document.text, spans)


def _split(
    outline: ThreadOutline,
    roles: tuple[str, ...],
    verdict: Verdict | None,
    has_solution: bool,
    confidence: float,
) -> Split:
    """The opening message is the problem, and all the rest is the solution, if any is in it."""
    document = outline.document
    opening, given = document.messages[0], Given(roles[:1], ())
    later = [message.start for message in document.messages[1:] if message.text]
    if verdict and verdict.given and verdict.has_fix:
        given = verdict.given
    elif has_solution and min(later) < opening.start:
        given = Given(roles[::-1], (opening.start,))
    elif has_solution:
        given = Given(roles, (min(later),)) if opening.text else Given(roles[1:], ())
    split = assemble.labelled(document, outline.sentences, roles, given)
    if verdict or not document.text:
        return split if document.text else assemble.unsplit(document, outline.sentences, roles)
    flags = tuple(flag for flag in split.flags if flag != "labelled")
    return replace(split, flags=flags, confidence=assemble.rounded(confidence))
