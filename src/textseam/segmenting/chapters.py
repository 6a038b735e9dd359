"""The segments of a talk as WebVTT chapters, which video players show."""

import html
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from textseam._core.atomic import replacing
from textseam._core.errors import InputError
from textseam._core.values import without_surrogates
from textseam.segmenting.result import Segment, Segmented
from textseam.segmenting.titles import titles_of
from textseam.text.languages import detect_language

ENDING = ".vtt"
_BEGINNING = "00:00:00.000"


def write_chapters(results: Iterable[Segmented], path: Path) -> None:
    talks = list(islice(results, 2))
    if len(talks) > 1:
        raise InputError(f"{path}: holds the chapters of one talk; give one file at a time")
    segments = [segment for talk in talks for segment in talk.segments]
    if not all("time" in segment.source for segment in segments):
        raise InputError(
            f"{path}: chapters need times, and {talks[0].name} has none; give a VTT or SRT file"
        )
    with replacing(path) as stream:
        stream.write(without_surrogates("\n".join(["WEBVTT\n", *_cues(segments)])).encode())


def _cues(segments: list[Segment]) -> Iterable[str]:
    """They cover the talk from its beginning, without gaps or overlaps."""
    if not segments:
        return
    starts, texts = _chapters(segments)
    ends = [*starts[1:], max(str(segment.source["end_time"]) for segment in segments)]
    titles = titles_of(texts, detect_language(texts))
    for number, (start, end, title) in enumerate(zip(starts, ends, titles, strict=True), 1):
        yield f"{number}\n{start} --> {end}\n{html.escape(title, quote=False)}\n"


def _chapters(segments: list[Segment]) -> tuple[list[str], list[str]]:
    """Their starts and texts. Segments that start in one cue are one chapter."""
    starts, texts = [str(segments[0].source["time"])], [segments[0].text]
    for segment in segments[1:]:
        if (start := str(segment.source["time"])) > starts[-1]:
            starts.append(start)
            texts.append(segment.text)
        else:
            texts[-1] += f"\n{segment.text}"
    return [_BEGINNING, *starts[1:]], texts
