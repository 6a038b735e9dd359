"""A thread's sentences, and those of them that each message says in its writer's own words."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textseam.splitting.asides import find_asides, greeting_end, is_sign_off, name_block_start
from textseam.splitting.outline import breaks_of, cut_at, report_sentences
from textseam.splitting.threads.markup import Marked, marked_spans, own_text
from textseam.text.authors import is_bot
from textseam.text.document import Document, Message, Span


class Sentence(NamedTuple):
    number: int  # among all of the thread's sentences
    text: str
    is_code: bool


@dataclass(frozen=True, slots=True)
class ThreadOutline:
    document: Document
    sentences: Sequence[Span]
    bodies: list[list[Sentence]]  # per message; a bot's reply has none


def outline_thread(document: Document, language: str) -> ThreadOutline:
    edges = sorted(message.start for message in document.messages)
    sentences = report_sentences(document, language)
    if not document.blocks:  # mails in a text need not stand apart
        sentences = cut_at(document.text, sentences, edges)
    starts = [sentence.start for sentence in sentences]
    breaks = breaks_of(document, sentences)
    bodies = []
    for index, message in enumerate(document.messages):
        own = range(bisect_left(starts, message.start), bisect_left(starts, message.end))
        is_reply = index == 0 or not is_bot(message.author)
        bodies.append(_body(message, own, sentences, breaks) if is_reply else [])
    return ThreadOutline(document, sentences, bodies)


def _body(
    message: Message, own: range, sentences: Sequence[Span], breaks: Sequence[int]
) -> list[Sentence]:
    text = own_text(message.text)
    spans = [
        (start - message.start, end - message.start)
        for start, end in sentences[own.start : own.stop]
    ]
    kinds = _kinds(text, [end for _, end in spans], [start for start, _ in spans])
    texts = [text[start:end].strip() for start, end in spans]
    # What marks have set apart must not pass for a greeting or a signature.
    prose = ["." if place in kinds else sentence for place, sentence in enumerate(texts)]
    if prose and is_sign_off(prose[0]):  # an opening "Thanks!" is said, not signed
        prose[0] = "."
    asides = find_asides(prose, breaks[own.start : own.stop])
    said = [
        place
        for place, sentence in enumerate(texts)
        if sentence and (kinds[place] is Marked.CODE if place in kinds else place not in asides)
    ]
    lines, gaps = [prose[place] for place in said], [breaks[own.start + place] for place in said]
    end = name_block_start(lines, gaps, message.author)
    if not kinds.keys().isdisjoint(said[end:]):
        end = len(said)
    return [
        Sentence(own.start + place, _without_greeting(texts[place]), place in kinds)
        for place in said[:end]
    ]


def _without_greeting(sentence: str) -> str:
    return sentence[greeting_end(sentence, Span(0, len(sentence))) :]


def _kinds(text: str, ends: list[int], starts: list[int]) -> dict[int, Marked]:
    """By sentence. Code takes all that it touches, and the rest only what starts within it."""
    kinds: dict[int, Marked] = {}
    for start, end, kind in marked_spans(text):
        first = bisect_left(ends, start + 1) if kind is Marked.CODE else bisect_left(starts, start)
        kinds |= dict.fromkeys(range(first, bisect_left(starts, end)), kind)
    return kinds
