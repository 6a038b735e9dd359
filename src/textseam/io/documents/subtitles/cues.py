"""The cues of a subtitle file, without markup. The two formats differ too little to part them."""

import html
import re
from itertools import pairwise
from typing import NamedTuple

from textseam._core.observer import current_observer
from textseam.io.documents.assembly import LINE_END, squeeze
from textseam.io.documents.source import Source, TooComplexError

_TIME = r"(?:(\d{1,4}):)?(\d{1,3}):(\d\d?)(?:[.,](\d{1,9}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?!\S)")
_MEANT_AS_TIMING = re.compile(r"\s*-?\w{1,4}:[\w:.,]{1,20}\s*[-–—]+ ?>\s*-?\w{1,4}:")
_NOT_SPOKEN = re.compile(r"\ufeff?(?:WEBVTT|NOTE)(?:\s|$)|(?:STYLE|REGION)\s*$")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]([^<>]*)>")
_BREAK = re.compile(r"<br ?/?>|\\N|\n")
_MARKUP = re.compile(
    r"""<rt\b[^<>]*>[^<>]*                       # how to pronounce the letters before it
    | </?(?:[bcisuv]|em|strong|span|font|lang|ruby|rt)(?:[.\s][^<>]*)?> | <[\d:.]{5,}>
    | \{\\[^{}]*\} | \{/?[biu]\}                 # SubStation's, which players take in SubRip
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ROLLING_SHARE = 1 / 3  # of cues that repeat the one before, for captions to count as rolling
_SHOWN_LINES = 4  # the most that rolling captions keep on the screen


class Line(NamedTuple):
    speaker: str
    text: str


class Cue(NamedTuple):
    start: int  # milliseconds
    end: int
    lines: tuple[Line, ...]


def clock(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"


def read_cues(text: str, source: Source) -> list[Cue]:
    lines = LINE_END.split(text)
    timings = [
        at for at, line in enumerate(lines) if _TIMING.match(line) or _MEANT_AS_TIMING.match(line)
    ]
    preface = _spoken(lines[: timings[0]], True) if timings else _spoken(lines, False)
    if preface.strip() and not timings:
        raise TooComplexError(f"{source.name}: no line gives times, as subtitles do")
    cues, untimed = [Cue(0, 0, _lines(preface))], []
    for at, following in pairwise([*timings, len(lines)]):
        if timing := _TIMING.match(lines[at]):
            start, end = _milliseconds(*timing.groups()[:4]), _milliseconds(*timing.groups()[4:])
        else:
            start = end = cues[-1].end
            untimed.append(at + 1)
        payload = _spoken(lines[at:following], following < len(lines)).partition("\n")[2]
        cues.append(Cue(start, end, _lines(payload)))
    if untimed:
        current_observer().warn(
            f"{source.name}, line {untimed[0]}: not a valid time, so the cue follows the one "
            f"before; write it as 00:01:02.500 (lines like it: {len(untimed):,})"
        )
    return [cue for cue in cues if cue.lines]


def _milliseconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> int:
    whole = (int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)
    return whole * 1000 + int((fraction or "").ljust(3, "0")[:3])


def _spoken(lines: list[str], before_cue: bool) -> str:
    """The lines without headers, notes, styles and the name of the next cue."""
    if before_cue and lines and (len(lines) == 1 or not lines[-2].strip() or _is_number(lines[-1])):
        lines = lines if "-->" in lines[-1] else lines[:-1]
    blocks = re.split(r"\n[ \t]*\n\s*", "\n".join(lines).strip())
    return "\n".join(block for block in blocks if not _NOT_SPOKEN.match(block.partition("\n")[0]))


def _is_number(line: str) -> bool:
    return line.strip().isdecimal()


def _lines(payload: str) -> tuple[Line, ...]:
    parts = ["", *_VOICE.split(payload)]
    lines = (
        Line(_plain(speaker), _plain(line))
        for speaker, said in zip(parts[::2], parts[1::2], strict=True)
        for line in _BREAK.split(_MARKUP.sub("", said))
    )
    return tuple(line for line in lines if line.text)


def _plain(text: str) -> str:
    """Only whole entities are decoded, so that "R&D&copy" stays."""
    return squeeze(re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text))


def without_repeats(cues: list[Cue]) -> list[Cue]:
    """Rolling captions show each line again above the next, or grow word by word."""
    fresh = [cue._replace(lines=_new_lines(last, cue)) for last, cue in pairwise(cues)]
    repeating = [new for new, cue in zip(fresh, cues[1:], strict=True) if new != cue]
    is_rolling = len(repeating) >= _ROLLING_SHARE * len(fresh) and any(c.lines for c in repeating)
    return [cue for cue in (*cues[:1], *fresh) if cue.lines] if is_rolling else cues


def _new_lines(last: Cue, cue: Cue) -> tuple[Line, ...]:
    for count in range(min(len(last.lines), len(cue.lines), _SHOWN_LINES), 0, -1):
        *whole, old = (line.text for line in last.lines[-count:])
        *again, new = (line.text for line in cue.lines[:count])
        is_same_voice = last.lines[-1].speaker == cue.lines[count - 1].speaker
        if is_same_voice and whole == again and f"{new} ".startswith(f"{old} "):
            grown = cue.lines[count - 1]._replace(text=new.removeprefix(old).strip())
            return ((grown,) if grown.text else ()) + cue.lines[count:]
    return cue.lines
