"""Labels with which writers mark a part themselves, such as "Resolution:" and "Fix -"."""

import re
from collections.abc import Iterator, Sequence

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
_DECORATION = r"[\s#*_=\[•>-]{0,8}(?:\d{1,2}[.)]\ )?[*_]{0,2}"
_COLON_OR_DASH = r"[*_\]]{0,2}(?:\ ?[:：]|\ [-–—=]{1,2}>?(?:\s|$)|[-–—]\s)"
_LABEL_END = rf"(?:{_COLON_OR_DASH}|\]|[\s#*_=-]*$)"
# "Resolution: 1920x1080" describes a screen, and "Workaround: none" is part of the problem.
_NO_SOLUTION = r"""[\s*_]*(?: \d{3,4}\ ?(?:[x×]\ ?\d|dpi|p\b)
    | (?:none|n/?a|no|unresolved|pending|tbd)[\s.]*$ )"""

_FLAGS = re.VERBOSE | re.IGNORECASE
_SOLUTION_MARKER = re.compile(rf"{_DECORATION}{_SOLUTION}{_LABEL_END}(?!{_NO_SOLUTION})", _FLAGS)
_PROBLEM_MARKER = re.compile(rf"{_DECORATION}{_PROBLEM}{_LABEL_END}", _FLAGS)
_ANY_MARKER = re.compile(rf"{_DECORATION}(?:{_SOLUTION}|{_PROBLEM}){_LABEL_END}", _FLAGS)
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


def marked_solution(sentences: Sequence[str]) -> int | None:
    """The first sentence marked as the solution, after any that is marked as the problem."""
    marked = [index for index, sentence in enumerate(sentences) if _ANY_MARKER.match(sentence)]
    problem = next((index for index in marked if _PROBLEM_MARKER.match(sentences[index])), 0)
    solutions = [index for index in marked if _SOLUTION_MARKER.match(sentences[index])]
    return next((index for index in solutions if index > problem), next(iter(solutions), None))
