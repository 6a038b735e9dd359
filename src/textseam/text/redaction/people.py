"""The people of one thread, and the places where a text names them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from textseam.text.authors import is_bot
from textseam.text.redaction.masks import PLACEHOLDER, Mask, person
from textseam.text.redaction.words import ROLES, WORDY_NAMES

Words = tuple[str, ...]

_UNSPACED = r"\u3040-\u9fff"
_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963])++|[{_UNSPACED}]")
_JOINERS = "", " ", "\u00a0", ".", "_", "-", ", ", ". ", "'", "’", "+", "\n"
_PIECES = re.compile(r"[<>()\[\]|\\]")  # of "Ann Lee <ann@example.org>" or "CORP\alee"
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_MOST_WORDS = 8  # of a name
_LONGEST_NAME = 200
_CONTEXT = 24  # characters

_ADDRESSED = re.compile(
    r"\b(?:hi|hello|hey|dear|thanks|thank you|thx|cheers|regards|best|cc|mr|mrs|ms|dr)[,.:]?\s+$",
    re.IGNORECASE,
)
_LINE_START = re.compile(r"(?:^|\n)[\s>~–—-]*$")
_SENTENCE_START = re.compile(r"(?:^|[\n.!?:])\W*$")
_PAUSE = re.compile(r"[ \t]*(?:[,:!.]?[ \t]*(?:[\r\n]|$)|[,:!.]\s)")
_ACTS = re.compile(r"['’]s\b| (?:said|says|wrote|is|was|has|had|will|can|and|from|told|\w+ed)\b")
_DATE = re.compile(r"(?:jan|mar|april|may|june|august|dec),? \d", re.IGNORECASE)
_THING = re.compile(r"\b(?:the|an?|my|your|our|its) $", re.IGNORECASE)


class People:
    """Each has a number, in the order in which they are introduced."""

    def __init__(self, last_number: int = 0) -> None:
        self._last_number = last_number
        self._names: dict[Words, str] = {}  # whole names and handles, to placeholders
        self._parts: dict[str, str] = {}
        self._given_names: set[str] = set()
        self._first_words: set[str] = set()

    def introduce(self, aliases: Iterable[str]) -> str | None:
        """The placeholder of the one who has all of these names; None for a role or a program."""
        aliases = [alias[:_LONGEST_NAME] for alias in aliases if _is_personal(alias)]
        forms = [form for alias in aliases for form in _forms(alias)]
        if not forms:
            return None
        known = (self._names[words] for words in map(_words, forms) if words in self._names)
        if (placeholder := next(known, None)) is None:
            self._last_number += 1
            placeholder = person(self._last_number)
        for form in forms:
            self._learn(form, placeholder)
        return placeholder

    def knows(self, name: str) -> bool:
        return all(word in self._parts or (word,) in self._names for word in _words(name))

    def _learn(self, form: str, placeholder: str) -> None:
        words, parts = _words(form), _words(_HUMP.sub(" ", form))
        for order in (words, parts, parts[::-1], (*parts[1:], parts[0]), ("".join(words),)):
            self._names.setdefault(order, placeholder)
            self._first_words.add(order[0])
        is_address = "@" in form or " at " in form
        if (
            len(parts) > 1
            and not is_address
            and ROLES.isdisjoint(part for part in parts if len(part) > 1)
        ):
            for part in filter(str.isalpha, parts):
                self._parts.setdefault(part, placeholder)
                self._first_words.add(part)
            self._given_names.add(parts[-1] if "," in form else parts[0])

    def mentions(self, text: str) -> Iterator[Mask]:
        if not self._names:
            return
        tokens = list(_WORD.finditer(text))
        for place, token in enumerate(tokens):
            if _folded(token[0]) in self._first_words and (
                mask := self._full_name(tokens[place : place + _MOST_WORDS]) or self._word(token)
            ):
                yield mask

    def _full_name(self, tokens: Sequence[re.Match[str]]) -> Mask | None:
        text, words, found = tokens[0].string, [_folded(tokens[0][0])], None
        for before, token in pairwise(tokens):
            if text[before.end() : token.start()] not in _JOINERS:
                break
            words.append(_folded(token[0]))
            name = text[tokens[0].start() : token.end()]
            is_phrase = name[1:].islower() and " " in name and WORDY_NAMES.issuperset(words)
            if (placeholder := self._names.get(tuple(words))) and not is_phrase:
                found = Mask(tokens[0].start(), token.end(), placeholder)
        return found if found and not "".join(words).isdecimal() else None

    def _word(self, token: re.Match[str]) -> Mask | None:
        word = _folded(token[0])
        placeholder = self._names.get((word,)) or self._parts.get(word)
        is_telling = (word,) in self._names or word in self._given_names
        if placeholder and _is_used_as_name(token, is_telling):
            return Mask(*token.span(), placeholder)
        return None


def _is_used_as_name(token: re.Match[str], is_telling: bool) -> bool:
    """A handle or a given name `is_telling` even in lower case; a surname is too often a word."""
    text, word, (start, end) = token.string, _folded(token[0]), token.span()
    before = text[max(start - _CONTEXT, 0) : start]
    if before.endswith(("@", "[~")):
        return not word.isdecimal()
    if len(word) < 2 or word.isdecimal() or word in ROLES:
        return False
    is_capital, pauses = not token[0].islower(), bool(_PAUSE.match(text, end))
    if (is_capital or pauses) and _ADDRESSED.search(before):
        return True
    if pauses and _LINE_START.search(before):
        return True
    if word not in WORDY_NAMES and len(word) > 2:
        return is_capital or (is_telling and not (word.isalpha() and _THING.search(before)))
    if not token[0].istitle() or _DATE.match(text, start) or _THING.search(before):
        return not word.isalpha()
    return not _SENTENCE_START.search(before) or pauses or bool(_ACTS.match(text, end))


def _is_personal(alias: str) -> bool:
    is_role = ROLES.issuperset(_words(alias[:_LONGEST_NAME])) and "@" not in alias
    return not (is_role or PLACEHOLDER.fullmatch(alias) or is_bot(alias[:_LONGEST_NAME]))


def _forms(alias: str) -> Iterator[str]:
    """The names, handles and addresses in it. Two people may share what precedes an "@"."""
    for piece in _PIECES.split(alias):
        if _words(piece) and not ROLES.issuperset(_words(piece)):
            yield piece
        local = re.split("@| at ", piece)[0]
        if local != piece and not ROLES.issuperset(_words(local)):
            yield local


def _words(name: str) -> Words:
    return tuple(map(_folded, _WORD.findall(name)))


@lru_cache(maxsize=65536)
def _folded(word: str) -> str:
    """José also signs as Jose."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold()))
