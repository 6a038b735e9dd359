"""WebVTT and SubRip: what is said, a paragraph for each turn, and when each cue is shown."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from textseam.io.documents.assembly import Piece, from_pieces
from textseam.io.documents.source import Source
from textseam.io.documents.subtitles.cues import Cue, clock, read_cues, without_repeats
from textseam.text.document import Document

_NEW_SPEAKER = re.compile(r"(?:>>+|^[-–—](?![-\d]))\s*")
_LABEL = regex.compile(r"(\p{Lu}[\w.'’-]*(?:,? [\w.'’()/-]+){0,4}|\p{Lo}{2,12})(?::\s|:$|：)\s*")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\"']*(?:\s|$)|[。！？]")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uff65ー]{2}")
_LONGEST_LINE = 300  # characters without a sentence's end; more are divided at a pause


@dataclass(frozen=True, slots=True)
class _Speech:
    """What one speaker says in one line of a cue."""

    text: str
    cue: Cue
    speaker: str = ""
    opens_turn: bool = False


def parse(text: str, source: Source) -> Document:
    cues = without_repeats(read_cues(text, source))
    speeches = _with_labels([speech for cue in cues for speech in _speeches(cue)])
    return from_pieces((_paragraph(turn, source) for turn in _turns(speeches)), source.id)


def _speeches(cue: Cue) -> Iterator[_Speech]:
    for speaker, line in cue.lines:
        for index, text in enumerate(_NEW_SPEAKER.split(line)):
            if text := text.strip():
                yield _Speech(text, cue, speaker, opens_turn=index > 0)


def _with_labels(speeches: list[_Speech]) -> list[_Speech]:
    """Meeting tools write "Name: " before every cue. A label that recurs is a speaker."""
    labels = [None if speech.speaker else _LABEL.match(speech.text) for speech in speeches]
    counts = Counter(label[1] for label in labels if label)
    is_usual = 2 * counts.total() > len({speech.cue for speech in speeches}) and counts.total() > 1
    labelled, speaker = [], ""
    for speech, label in zip(speeches, labels, strict=True):
        if label and (is_usual or label[1].isupper() or counts[label[1]] > 1):
            speaker, speech = label[1], replace(speech, text=speech.text[label.end() :])
        elif speech.opens_turn or speech.speaker:
            speaker = ""
        labelled.append(replace(speech, speaker=speech.speaker or speaker))
    return [speech for speech in labelled if speech.text]


def _turns(speeches: list[_Speech]) -> list[list[_Speech]]:
    turns: list[list[_Speech]] = []
    for speech in speeches:
        if turns and _continues(turns[-1], speech):
            turns[-1].append(speech)
        else:
            turns.append([speech])
    return turns


def _continues(turn: list[_Speech], speech: _Speech) -> bool:
    finishes_sentence = not speech.speaker and not _SENTENCE_END.search(turn[-1].text[-4:])
    return not speech.opens_turn and (speech.speaker == turn[0].speaker or finishes_sentence)


def _paragraph(turn: list[_Speech], source: Source) -> Piece:
    breaks = set(_line_breaks(turn))
    texts = [f"{turn[0].speaker}: {turn[0].text}" if turn[0].speaker else turn[0].text]
    length, starts, places = len(texts[0]), [], []
    for index, (last, speech) in enumerate(pairwise(turn), 1):
        space = "" if _UNSPACED.match(last.text[-1] + speech.text[0]) else " "
        texts.append(("\n" if index in breaks else space) + speech.text)
        length += len(texts[-1])
        starts.append(length - len(speech.text))
        places.append(_place(speech.cue, source))
    first = _place(turn[0].cue, source)
    return Piece("paragraph", "".join(texts), first, turns=tuple(starts), places=tuple(places))


def _line_breaks(turn: list[_Speech]) -> Iterator[int]:
    """Automatic captions have no punctuation. Their longest pauses stand in for it."""
    start = length = 0
    for index, speech in enumerate(turn):
        length += len(speech.text) + 1
        if _SENTENCE_END.search(speech.text):
            start, length = index + 1, 0
        elif length > _LONGEST_LINE and index > start:
            gaps = range(start + 1, index + 1)
            start = max(gaps, key=lambda at: (_pause(turn[at - 1].cue, turn[at].cue), at))
            length = sum(len(rest.text) + 1 for rest in turn[start : index + 1])
            yield start


def _pause(before: Cue, after: Cue) -> int:
    return -1 if before is after else max(after.start - before.end, 0)


def _place(cue: Cue, source: Source) -> dict[str, str | int]:
    times: dict[str, str | int] = {"time": clock(cue.start), "end_time": clock(cue.end)}
    return {"file": source.name, **times} if source.name else times
