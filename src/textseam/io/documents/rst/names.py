"""A title without its markup, and the anchors that Docutils makes of names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

from textseam.io.documents.assembly import squeeze
from textseam.io.documents.scripts import formula, lowered, raised

# Inside a word, as in 2*3*4, these signs are no markup.
_INLINE = re.compile(
    r"""(?<![^\s'"(\[{<:/-])
    (?:``(?P<literal>\S.*?)``
      | (?::(?P<role>[\w:+.-]{1,40}):|_)?`(?P<text>[^`]+?)(?:\s++<[^`<>]*>)?`_{0,2}
      | (?P<stars>\*\*?)(?P<stressed>[^*\s](?:[^*]*[^*\s])?)(?P=stars)
      | (?P<reference>[^\W_]+(?:[._-][^\W_]+)*)__?
    )(?![^\s'")\]}>:/.,;!?\\-])
    | \\(?:\s|(?P<escaped>.))""",
    re.VERBOSE,
)
_INLINE_TARGET = re.compile(
    r"(?<![\w`])(?:(?<!\.\. )_`([^`]+)`|`([^`<]*[^`<\s])\s++<[^`<>]+>`_(?!_))"
)
_ROLES: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("sup", "superscript"), raised),
    **dict.fromkeys(("sub", "subscript"), lowered),
    "math": formula,
}
_LONGEST_MARKED_TITLE = 1000  # finding markup is quadratic at worst
_DIGRAPHS = {"ß": "sz", "æ": "ae", "œ": "oe", "ȸ": "db", "ȹ": "qp"}
_MODIFIED_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?")
_LAST_FOLDED = "ɏ"  # later letters with a stroke or a hook are dropped


def title_of(written: str) -> str:
    """Raised and lowered text and formulas keep their meaning."""
    return _without_markup(written, with_roles=True)


def _without_markup(written: str, with_roles: bool) -> str:
    def shown(found: re.Match[str]) -> str:
        parts = found.group("literal", "text", "stressed", "reference", "escaped")
        text = next(filter(None, parts), "")
        return _ROLES[found["role"]](text) if with_roles and found["role"] in _ROLES else text

    return squeeze(_INLINE.sub(shown, written) if len(written) < _LONGEST_MARKED_TITLE else written)


class Anchors:
    """Those of one document, in order, since a name that is taken gets a number."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._numbers: Counter[str] = Counter()

    def of_title(self, written: str) -> str:
        self.reserve(written)
        return self.of_name(_without_markup(written, with_roles=False), "section")

    def reserve(self, text: str) -> None:
        """Named links and inline targets take anchors too."""
        for target in _INLINE_TARGET.finditer(text):
            self.of_name(target[1] or target[2])

    def of_name(self, name: str, kind: str = "target") -> str:
        anchor = _identifier(name)
        base = anchor or kind
        while not anchor or anchor in self._taken:
            self._numbers[base] += 1
            anchor = f"{base}-{self._numbers[base]}"
        self._taken.add(anchor)
        return anchor


def _identifier(name: str) -> str:
    folded = unicodedata.normalize("NFKD", "".join(map(_folded, name.lower())))
    letters = folded.encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters)).lstrip("0123456789-")


def _folded(letter: str) -> str:
    """Such as ø and ł, which Unicode does not take apart."""
    base = letter <= _LAST_FOLDED and _MODIFIED_LETTER.fullmatch(unicodedata.name(letter, ""))
    return (
        base[1].lower()
        if base and not unicodedata.decomposition(letter)
        else _DIGRAPHS.get(letter, letter)
    )
