"""Labels with which writers mark a part themselves, such as "Resolution:" and "Fix -"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from textseam.splitting.corpus import Break
from textseam.splitting.decisions import Form
from textseam.text.document import Span, trim

_SOLUTION = r"""(?:(?:final|permanent|temporary|proposed|suggested|recommended|the)\ )?
    (?: (?:re)?solutions?(?:\ (?:notes?|details|summary|steps))? | fix(?:\ applied)?
      | work-?arounds? | remedy | remediation | mitigation | answer | resolved | solved
      | (?:corrective|remedial)\ actions? | actions?\ taken | clos(?:e|ing|ure)\ notes?
      | assessment(?:\ ?(?:and|&|/)\ ?plan)? | impression | recommendations?
      | lösung | résolution | solución | resolución | solução | resolução | soluzione | risoluzione
      | oplossing | lösning | løsning | ratkaisu | rozwiązanie | řešení | çözüm | решение
      | समाधान | الحل | 解决方[案法] | 解決[策方]法? | 対処法? | 해결\ ?(?:방법)?)"""
_PROBLEM = r"(?:problem|issue|symptoms?|question|description|complaint)(?:\ description)?"
_DECORATION = r"(?:h\d\.)?[\s#*_=\[•>-]{0,8}(?:\d{1,2}[.)]\ )?[*_]{0,2}"
_COLON_OR_DASH = r"[*_\]]{0,2}(?:\ ?[:：]|\ [-–—=]{1,2}>?(?:\s|$)|[-–—]\s)"
_LABEL_END = rf"(?:{_COLON_OR_DASH}|\]|[\s#*_=-]*$)"
NOTHING = r"(?:none(?:\ yet)?|n/?a|no|unresolved|pending|tbd)"
# "Resolution: 1920x1080" describes a screen, and "Workaround: none" is part of the problem.
_NO_SOLUTION = rf"[\s*_]*(?: \d{{3,4}}\ ?(?:[x×]\ ?\d|dpi|p\b) | {NOTHING}[\s.]*$ )"

_FLAGS = re.VERBOSE | re.IGNORECASE
_SOLUTION_MARKER = re.compile(rf"{_DECORATION}{_SOLUTION}{_LABEL_END}(?!{_NO_SOLUTION})", _FLAGS)
# A form's last field with nothing in it, or a last word that there is no fix.
_LEFT_OPEN = re.compile(
    rf"""{_DECORATION}
    (?: (?!(?:re)?solved){_SOLUTION}{_COLON_OR_DASH}[\s*_]*{NOTHING}?
      | (?:still\ )?(?:investigating|under\ investigation|unresolved) | still\ open
      | no\ (?:fix|solution|resolution)(?:\ found)?(?:\ yet|\ so\ far)?
    )[\s.?-]*""",
    _FLAGS,
)
_TEMPLATE_HEADING = re.compile(
    rf"""{_DECORATION}
    (?: (?:(?:steps|how)\ )?to\ (?:reproduce|replicate) | repro(?:duction)?\ steps
      | (?:actual|expected|observed|current)\ (?:results?|behaviou?r|outcome|output)
      | describe\ the\ (?:bug|issue|problem) | what\ happened | test\ case | environment
    )\??{_LABEL_END}[\s*_]*""",
    _FLAGS,
)
_INLINE_MARKER = re.compile(
    rf"(?<=\s){_SOLUTION}{_COLON_OR_DASH}(?!{_NO_SOLUTION})", _FLAGS
)  # fmt: skip
_LABEL_PUNCTUATION = re.compile(r"[:：–—]| - ")
_CLAUSE_ENDS = (",", ";", "|", "/", ")", "-", "–", "—", ":", ".")


def cut_at_markers(text: str, sentences: Sequence[Span]) -> Iterator[Span]:
    """The sentences, with one more cut where a marker stands in the middle of one."""
    for start, end in sentences:
        if _LABEL_PUNCTUATION.search(text, start, end):
            marker = _INLINE_MARKER.search(text, start + 1, end)
            if marker and _stands_alone(text[start : marker.start()], marker[0]):
                yield trim(text, start, marker.start())
                start = marker.start()
        yield Span(start, end)


def _stands_alone(before: str, marker: str) -> bool:
    """As in "no sound, Fix: ...", but not in "DNS resolution: ..." or "Screen Resolution: ..."."""
    if _SOLUTION_MARKER.match(before + marker) or not any(map(str.isalpha, before)):
        return False
    last_word = before.split()[-1]
    follows_lower_case = last_word.islower() and last_word not in ("a", "the", "this", "no")
    return last_word.endswith(_CLAUSE_ENDS) or (follows_lower_case and marker[0].isupper())


class Marks(NamedTuple):
    """What a report's markers say."""

    cuts: tuple[int, ...]  # per seam: the sentence that is marked as opening the next part, or 0
    form: Form = Form.ORDINARY
    earliest: int = 1  # sentence at which the problem may end


def opens_solution(sentence: str) -> bool:
    return _SOLUTION_MARKER.match(sentence) is not None


def find_marks(sentences: Sequence[str], breaks: Sequence[int], roles: tuple[str, ...]) -> Marks:
    marks = _marked_parts(sentences, roles)
    if any(marks.cuts) or marks.form != Form.ORDINARY:
        return marks
    earliest = _template_end(sentences, breaks)
    if sentences and earliest >= len(sentences):
        return marks._replace(form=Form.NO_SOLUTION)
    return marks._replace(earliest=earliest)


def _template_end(sentences: Sequence[str], breaks: Sequence[int]) -> int:
    """A bug template's sections are all problem. The last ends with its paragraph."""
    headings = [i for i, text in enumerate(sentences) if _TEMPLATE_HEADING.match(text)]
    if not headings:
        return 1
    is_bare = bool(_TEMPLATE_HEADING.fullmatch(sentences[headings[-1]]))
    after = headings[-1] + 1 + is_bare
    if Break.PARAGRAPH not in breaks:
        return after
    return next((i for i in range(after, len(breaks)) if breaks[i] >= Break.PARAGRAPH), len(breaks))


def _marked_parts(sentences: Sequence[str], roles: tuple[str, ...]) -> Marks:
    """A part is marked by its role's name, and the last one by any word for a solution too."""
    any_marker, by_role = _patterns(roles)
    marked = [index for index, sentence in enumerate(sentences) if any_marker.match(sentence)]
    unmarked = (0,) * (len(roles) - 1)
    if sentences and _LEFT_OPEN.fullmatch(sentences[-1]):
        earlier = (sentences[index] for index in marked if index < len(sentences) - 1)
        if not any(map(by_role[-1].match, earlier)):
            return Marks(unmarked, Form.NO_SOLUTION)
    if not marked:
        return Marks(unmarked)
    places = [[index for index in marked if role.match(sentences[index])] for role in by_role]
    after = next(iter(places[0]), 0)
    cuts = []
    for candidates in places[1:]:
        cuts.append(next((index for index in candidates if index > after), 0))
        after = cuts[-1] or after
    if len(roles) == 2 and not cuts[0] and 0 in places[1] and after:
        return Marks((after,), Form.SOLUTION_FIRST)
    return Marks(tuple(cuts))


@lru_cache(maxsize=8)
def _patterns(roles: tuple[str, ...]) -> tuple[re.Pattern[str], list[re.Pattern[str]]]:
    """One for a marker of any role, and one for each."""
    names = [rf"(?:root\ )?{re.escape(role.removesuffix('s'))}s?" for role in roles]
    names[0] += f"|{_PROBLEM}"
    # A word that names one of the other parts can't mark the solution.
    names[-1] += rf"|(?!(?:{'|'.join(names[1:-1]) or '$'})\b){_SOLUTION}"
    patterns = [
        re.compile(rf"{_DECORATION}(?:{name}){_LABEL_END}(?!{_NO_SOLUTION})", _FLAGS)
        for name in ["|".join(names), *names]
    ]
    return patterns[0], patterns[1:]
