"""Join lines. The document's own words tell a broken word from a compound."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*[/._=-]$|https?:$")
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_TAIL = 200


class Mender:
    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        is_broken = False
        for line in lines:
            words = _WORD.findall(line.lower())
            for word in words[is_broken : -1 if line.endswith("-") else None]:
                self._words.update([word, *word.split("-")])
            is_broken = line.endswith("-")

    def lead_into(self, line: str, following: str) -> str:
        """The line as it must end for the following one to be added."""
        last = line[-_TAIL:].rpartition(" ")[2]
        if _BROKEN_ADDRESS.search(last) and (following[0].islower() or not following[0].isalpha()):
            return line
        if last.endswith("-") and last[-2:-1].isalpha():
            return line if self._is_compound(last, following) else line[:-1]
        is_dashed = len(last) > 1 and last.endswith(("-", "–", "—"))
        is_unspaced = _UNSPACED.match(line[-1]) and _UNSPACED.match(following)
        return line if is_dashed or is_unspaced else f"{line} "

    def _is_compound(self, last: str, following: str) -> bool:
        heads, tail = _WORD.findall(last.lower()), _WORD.match(following.lower())
        if not heads or not tail:
            return True
        head, rest = heads[-1], tail[0]
        if head + rest in self._words:
            return False
        if f"{head}-{rest}" in self._words or (following[0].isupper() and not last.isupper()):
            return True
        return all("-" in half or (len(half) > 3 and half in self._words) for half in (head, rest))
