"""Which words are raised or lowered, by their size and their place beside another."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from textseam.io.documents.pdf.lines import Run
from textseam.io.documents.scripts import Marks, lowered, raised

_SIZES = 0.45, 0.9  # of the base's size; a smaller share is that beside a drop capital
_MIN_RISE, _MIN_DROP, _MAX_SHIFT = 0.15, 0.07, 0.7  # of the base's size, as is what follows
_MAX_GAP = 0.4
_LIMIT_REACH = 1.8
_MAX_NESTING = 3
_MAX_LIMIT_WORDS = 20
LARGE_OPERATORS = frozenset("∑∏∐∫∬∭∮⋃⋂⋀⋁⨁⨂")


def bound(words: Sequence[Run]) -> list[Run]:
    """Mark each script that follows its base, and put it on its base's line."""
    if len({word.size for word in words}) < 2:
        return list(words)
    found: list[Run] = []
    bases: list[tuple[Run, Marks]] = []  # the last word of each depth, as it was drawn
    left = right = 0.0  # of them all
    for word in words:
        if bases and max(word.left - right, left - word.right) > _MAX_GAP * bases[0][0].size:
            bases = []
        while bases and not (len(bases) <= _MAX_NESTING and _script(word, bases[-1][0])):
            bases.pop()
        if bases:
            marks = bases[-1][1] + _script(word, bases[-1][0])
            left, right = min(left, word.left), max(right, word.right)
            found.append(_on_line(word, bases[0][0], marks))
        else:
            marks, left, right = (), word.left, word.right
            found.append(word)
        bases.append((word, marks))
    return found


def _script(word: Run, base: Run) -> Marks:
    rise = (base.baseline - word.baseline) / max(base.size, 1)
    if not _is_smaller(word, base) or abs(rise) > _MAX_SHIFT:
        return ()
    return (raised,) if rise > _MIN_RISE else (lowered,) * (rise < -_MIN_DROP)


def _is_smaller(word: Run, base: Run) -> bool:
    return _SIZES[0] * base.size < word.size < _SIZES[1] * base.size


def _on_line(word: Run, base: Run, marks: Marks) -> Run:
    return replace(word, baseline=base.baseline, size=base.size, scripts=marks + word.scripts)


def with_limits(words: list[Run]) -> list[Run]:
    """What stands under and over a sum or an integral follows it, as its scripts."""
    words = list(words)
    for at, sign in [(at, word) for at, word in enumerate(words) if word.text in LARGE_OPERATORS]:
        before = _limits(sign, reversed(words[max(at - _MAX_LIMIT_WORDS, 0) : at]))[::-1]
        after = _limits(sign, words[at + 1 : at + 1 + _MAX_LIMIT_WORDS])
        under = bound([word for word in before + after if word.baseline > sign.baseline])
        over = bound([word for word in before + after if word.baseline <= sign.baseline])
        if words[at] is sign and (limits := under + over):
            # They take no room of their own, or they would part the sign from what follows.
            left, right = (
                min(w.left for w in [sign, *limits]),
                max(w.right for w in [sign, *limits]),
            )
            marks = [(lowered,)] * len(under) + [(raised,)] * len(over)
            words[at - len(before) : at + 1 + len(after)] = [
                replace(word, left=left, right=right)
                for word in (sign, *map(_on_line, limits, [sign] * len(marks), marks))
            ]
    return words


def _limits(sign: Run, neighbours: Iterable[Run]) -> list[Run]:
    def is_limit(word: Run) -> bool:
        shift, reach = abs(word.baseline - sign.baseline), _LIMIT_REACH * sign.size
        is_near = _MIN_RISE * sign.size < shift < reach and word.gap_to(sign) < reach
        is_earlier_script = word.right < sign.left and shift < _MAX_SHIFT * sign.size
        return _is_smaller(word, sign) and is_near and not is_earlier_script

    return list(takewhile(is_limit, neighbours))
