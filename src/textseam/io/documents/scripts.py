"""How extracted text writes what a page shows by position or by drawing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby

from textseam._core.observer import current_observer

Marks = tuple[Callable[[str], str], ...]  # such as `struck` and `raised`, the outermost first

_SIGNS = "0123456789+-−–=()"
_RAISED = dict(
    zip(
        _SIGNS + "abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ",
        strict=True,
    )
)
_LOWERED = dict(
    zip(
        _SIGNS + "aehijklmnoprstuvxβγρφχ",
        "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ",
        strict=True,
    )
)
_OUTER_SPACE = re.compile(r"\A(?:\\ )+|(?<!\\)(?:\\ ){1,20} *\Z")
_UNMAPPED = re.compile("[\ue000-\uf8ff\ufffd]+(?: [\ue000-\uf8ff\ufffd]+)*")
_HIGH_ALREADY = frozenset("®™℠©°′″‴'’*∗†‡§¶")  # these mean the same on the line


def raised(text: str) -> str:
    """`6` as `⁶`, and `0.5`, for which Unicode has no such form, as `^(0.5)`."""
    return text if _HIGH_ALREADY.issuperset(text.strip()) else _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    """`2` as `₂`, and `eff` as `_(eff)`."""
    return _shifted(text, _LOWERED, "_")


def struck(text: str) -> str:
    return _around(text, f"~~{text.strip()}~~")


def marked(runs: Iterable[tuple[str, Marks]]) -> str:
    """Join runs of text. Neighbours share a mark, since editors cut runs anywhere."""
    texts = []
    for outer, group in groupby((run for run in runs if run[0]), key=lambda run: run[1][:1]):
        if outer:
            texts.append(outer[0](marked((text, marks[1:]) for text, marks in group)))
        else:
            texts += [text for text, _ in group]
    return "".join(texts)


def formula(latex: str, *, displayed: bool = False) -> str:
    if not (latex := _OUTER_SPACE.sub("", latex.lstrip() + " ").strip()):
        return ""
    return rf"\[{latex}\]" if displayed else rf"\({latex}\)"


def _shifted(text: str, forms: dict[str, str], sign: str) -> str:
    core = text.strip()
    has_forms = all(character in forms for character in core)
    return _around(text, "".join(map(forms.__getitem__, core)) if has_forms else f"{sign}({core})")


def _around(text: str, core: str) -> str:
    """The text with a new core between the white space at its edges."""
    if not text.strip():
        return text
    return text[: len(text) - len(text.lstrip())] + core + text[len(text.rstrip()) :]


class Unreadable:
    """Marks what a reader can't read, and reports all of it in one notice."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def mark(self, what: str) -> str:
        self._counts[what] += 1
        return f"[unreadable: {what}]"

    def image(self, description: str) -> str:
        """A picture is read as far as its author described it."""
        description = " ".join(description.split())
        return f"[image: {description}]" if description else self.mark("image")

    def glyphs(self, text: str) -> str:
        """The text with a mark for each stretch of characters that only their font knows."""
        return _UNMAPPED.sub(lambda _: self.mark("glyph"), text)

    def report(self, name: str) -> None:
        if self._counts:
            found = ", ".join(f"{what} ({count:,})" for what, count in self._counts.items())
            place = f"{name}: " if name else ""
            current_observer().warn(f"{place}marked as [unreadable: ...] in the text: {found}")
